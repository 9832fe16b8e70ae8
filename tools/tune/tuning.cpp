#include "tune/tuning.hpp"

#include <random>

#include "batch/clock_probe.hpp"
#include "batch/idle_parameters.hpp"
#include "core/timer.hpp"
#include "support/file_kinds.hpp"
#include "support/format.hpp"
#include "support/hash.hpp"
#include "support/terminal.hpp"
#include "tune/race.hpp"
#include "workspace/run_finder.hpp"

namespace ahc {
namespace {

Entrant with_parameters(Entrant entrant, const KeyValues& parameters) {
  for (const auto& [key, value] : parameters) entrant.solver.spec.parameters[key] = value;
  return entrant;
}

// A slot's position is its case's index.
std::vector<Slot> slots_of(const std::vector<CaseRef>& cases) {
  std::vector<Slot> slots;
  slots.reserve(cases.size());
  for (const CaseRef& input : cases) slots.push_back({static_cast<std::int64_t>(slots.size()), input});
  return slots;
}

std::string why_nothing_was_scored(const Trial& trial) {
  const std::string& message = trial.results.at(0).value().message;
  return "no case of trial " + std::to_string(trial.number) + " could be compared" +
         (message.empty() ? "" : ": " + message);
}

// Asks the study for parameters, races them against the best so far, and tells it how they did.
struct Tuner {
  const Store& store;
  const Problem& problem;
  const Entrant& entrant;
  const std::vector<CaseRef>& cases;
  Metric metric;
  Pool& pool;
  Study& study;
  IdleParameters idle{};
  bool has_mixed_hosts = false;  // whether a trial and the leader ran a case on different hosts

  std::vector<Race> start_races(std::size_t most) {
    // About what it takes to prune a bad trial. More of its cases at once would be wasted.
    constexpr std::size_t kCasesAtOnce = 8;
    const Standing& standing = study.standing();
    const Trial* leader = standing.best ? &*standing.best : nullptr;
    const std::size_t room = static_cast<std::size_t>(pool.capacity()) / std::min(kCasesAtOnce, cases.size());
    const std::size_t count = leader != nullptr ? std::clamp<std::size_t>(room, 1, most) : 1;
    std::vector<Race> races;
    while (races.size() < count) {
      Trial trial{standing.trials + races.size(), leader != nullptr ? study.ask() : study.space().defaults};
      trial.results.resize(cases.size());
      races.emplace_back(problem.objective(), metric, std::move(trial), leader);
    }
    return races;
  }

  // Runs the races that are still open until half of them are hopeless: stopping a pool leaves it idle for a moment.
  // Returns false if none was open.
  bool run_leg(std::vector<Race>& races, const std::vector<Slot>& order) {
    std::vector<Race*> open;
    std::vector<Entrant> entrants;
    for (Race& race : races) {
      if (race.is_hopeless() || race.trial().cases_run() == order.size()) continue;
      open.push_back(&race);
      entrants.push_back(with_parameters(entrant, race.trial().parameters));
    }
    if (open.empty()) return false;
    std::vector<Task> tasks;
    for (const Slot& slot : order) {
      for (std::size_t index = 0; index < open.size(); ++index) {
        if (!open[index]->trial().results[slot.position]) tasks.push_back({index, slot});
      }
    }
    evaluate(store, problem, pool, entrants, tasks,
             [&](const Task& task, const Result& result, const Text&, const Attempt& attempt) {
               idle.note(entrants[task.entrant].solver, task.slot.input.id, result, attempt.answer);
               open[task.entrant]->add(task.slot.position, result);
               return 2 * std::ranges::count_if(open, &Race::is_hopeless) < std::ssize(open);
             });
    return true;
  }

  // Runs and stores as many trials at once as keep the pool busy, but no more than `most`. The defaults go first,
  // alone. Throws if a trial has no case with a score or a failure.
  std::vector<Trial> run_heat(std::size_t most) {
    // A new order each time, or the trials would be pruned by the same few cases, and tuned to those.
    std::vector<Slot> order = slots_of(cases);
    std::shuffle(order.begin(), order.end(), std::mt19937_64(study.standing().trials));
    std::vector<Race> races = start_races(most);
    while (run_leg(races, order)) {
    }
    std::vector<Trial> trials;
    for (const Race& race : races) {
      if (!race.has_pairs()) throw std::runtime_error(why_nothing_was_scored(race.trial()));
      has_mixed_hosts |= race.mixes_hosts();
      study.tell(trials.emplace_back(race.trial()));
    }
    return trials;
  }

  FreshCheck check_best(const std::vector<CaseRef>& fresh) const {
    const std::array entrants{with_parameters(entrant, study.standing().best.value().parameters),
                              with_parameters(entrant, study.space().defaults)};
    std::vector<std::array<Result, 2>> pairs(fresh.size());
    evaluate(store, problem, pool, entrants, interleave({slots_of(fresh), slots_of(fresh)}),
             [&](const Task& task, const Result& result, const Text&, const Attempt&) {
               pairs[task.slot.position].at(task.entrant) = result;
               return true;
             });
    FreshCheck check;
    PairTally tally({problem.objective(), metric});
    for (const Slot& slot : slots_of(fresh)) {
      const auto& [best, defaults] = pairs[slot.position];
      if (best.is_failure() && !check.first_failure) check.first_failure = {slot, best};
      tally.add(best, defaults);
      check.failures += best.is_failure();
      check.late += best.is_late(entrant.conditions.limits);
      check.failures_of_defaults += defaults.is_failure();
    }
    check.gain = tally.gain();
    return check;
  }
};

// Made before the first trial, so that a night's tuning cannot end in an error.
std::vector<CaseRef> choose_fresh_cases(Store& store, const ChosenProblem& problem, const TuningRequest& request,
                                        const std::vector<CaseRef>& tuning_cases) {
  constexpr std::size_t kFewestByDefault = 30;
  constexpr std::size_t kFewestForVerdict = 10;
  const std::size_t count = request.fresh_cases.value_or(std::max(tuning_cases.size(), kFewestByDefault));
  if (count == 0) return {};
  try {
    std::vector<CaseRef> fresh = FreshCases(store, problem, request.cases.filter, tuning_cases).take(count);
    if (fresh.size() >= std::min(count, kFewestForVerdict)) return fresh;
    throw InputError("too few inputs are left for the final check. Tune on fewer --seeds");
  } catch (const InputError& error) {
    throw InputError(error.what() + std::string("\nTo tune without the check on fresh cases, give --fresh 0."));
  }
}

std::string choose_study_name(const TuningRequest& request, const std::string& problem, const SolverSpec& solver,
                              const KeyValues& description, const fs::path& studies) {
  const std::string strategy = is_problem_name(solver.strategy.value_or("")) ? "-" + *solver.strategy : "";
  if (!request.name) return usual_study_name(problem + strategy, description, studies);
  if (is_problem_name(*request.name)) return *request.name;
  throw UsageError(quote(*request.name) + " cannot be a study's name; " + kProblemNameRule);
}

}  // namespace

Tuning tune_solver(const Workspace& workspace, const TuningRequest& request, const TrialListener& on_trial) {
  const ChosenProblem problem = workspace.problem(request.solving.problem);
  const ReadySolver solver = prepare_solvers(workspace, problem, request.solving.solvers, SolverUse::kTuning).front();
  Entrant entrant{solver.frozen, choose_conditions(workspace, problem, request.solving.conditions.front())};
  const SearchSpace space = make_search_space({.declared = solver.declared,
                                               .requested = request.space,
                                               .configured = problem.config.space,
                                               .given = entrant.solver.spec.parameters});
  Store store = workspace.open_store(Store::IfMissing::kCreate);
  const std::vector<CaseRef> cases = choose_cases(workspace, store, problem, request.cases);
  const Metric metric = workspace.metric(problem.key.name);
  const std::vector<CaseRef> fresh = choose_fresh_cases(store, problem, request, cases);
  settle_speeds(workspace, *problem.rules, {&entrant, 1}, sample_inputs(store, cases), request.solving);

  std::string input_hashes;
  for (const CaseRef& input : cases) input_hashes += content_hash(store.input(input.id));
  KeyValues description = describe_entrant(with_parameters(entrant, space.defaults), problem, workspace.root());
  description.insert({{"search space", describe_space(space)},
                      {"cases", content_hash(input_hashes)},
                      {"metric", kMetricNames[metric]}});
  const fs::path studies = workspace.studies_folder();
  const std::string name = choose_study_name(request, problem.key.name, entrant.solver.spec, description, studies);
  Study study(studies, name, space, description, entrant.conditions.rng_seed.value_or(0));
  const std::unique_ptr<Pool> pool = request.make_pool(
      {workspace, *problem.rules, entrant.conditions.jobs, {&entrant, 1}, store.input(cases.front().id)});
  const Standing& standing = study.standing();
  say(fmt::format("The study {} has {} trials so far, in {}", name, standing.trials, study.file().native()));
  for (const auto& [key, range] : space.ranges) say(fmt::format("  --space {}={}", key, range.text()));

  const auto& word = request.solving.solvers.front().run;
  Tuning tuning{
      .problem = problem.key.name,
      .can_be_bundled = entrant.solver.spec.is_built_in || can_be_bundled(entrant.solver.snapshot->recipe().main),
      .run = word ? std::optional(find_run(workspace, store, *word).name) : std::nullopt,
      .objective = problem.rules->objective(),
      .metric = metric,
      .cases = cases,
      .file = study.file(),
      .standing = standing};
  const InterruptionNotice notice(
      "Interrupted. Every finished trial is saved. To continue, run the same command again.", study.file());
  constexpr std::size_t kEarlyLook = 10;  // a trial; soon enough to save the night
  Tuner tuner{store, *problem.rules, entrant, cases, metric, *pool, study};
  while (standing.trials == 0 || (standing.trials < request.trials && elapsed_seconds() < request.seconds)) {
    const std::vector<Trial> heat = tuner.run_heat(request.trials - standing.trials);
    tuning.standing = standing;
    for (const Trial& trial : heat) on_trial(tuning, trial);
    if (std::ranges::count(heat, kEarlyLook, &Trial::number) > 0) tuner.idle.warn_of_them();
  }
  tuner.idle.warn_of_them();
  if (tuner.has_mixed_hosts && !entrant.conditions.work) {
    warn(
        "trials ran the same cases on different hosts, and a host's speed changes the score of a time-limited search. "
        "The check on fresh cases runs each pair on one host");
  }
  tuning.best_solver = with_parameters(entrant, standing.best.value().parameters).solver.spec;
  if (standing.best->number > 0 && !fresh.empty()) tuning.check = tuner.check_best(fresh);
  return tuning;
}

}  // namespace ahc
