#include "tune/tuning.hpp"

#include <algorithm>

#include "core/timer.hpp"
#include "support/format.hpp"
#include "support/hash.hpp"
#include "support/interruption.hpp"
#include "support/json.hpp"
#include "support/terminal.hpp"
#include "support/usage_error.hpp"
#include "workspace/run_names.hpp"

namespace ahc {
namespace {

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

// Without --name, the same command finds its study again, and any change to it begins another.
std::string choose_study_name(const ChosenProblem& problem, const TuningRequest& request, const SolverSpec& solver,
                              KeyValues description, const fs::path& studies) {
  constexpr std::size_t kHashDigits = 8;
  if (const auto& name = request.name) {
    if (is_problem_name(*name)) return *name;
    throw UsageError(quote(*name) + " cannot be a study's name; " + kProblemNameRule);
  }
  const std::string strategy = is_problem_name(solver.strategy.value_or("")) ? "-" + *solver.strategy : "";
  const auto name = [&] {
    return problem.key.name + strategy + "-" + content_hash(json_line(description)).substr(0, kHashDigits);
  };
  const std::string usual = name();
  description.erase(kModulesAspect);
  return fs::exists(studies / (name() + ".db")) ? name() : usual;
}

}  // namespace

Tuning tune_solver(const Workspace& workspace, const TuningRequest& request, const TrialListener& on_trial) {
  const ChosenProblem problem = workspace.problem(request.solving.problem);
  const ReadySolver solver = prepare_solvers(workspace, problem, request.solving.solvers, SolverUse::kTuning).front();
  const Entrant entrant{solver.frozen, choose_conditions(workspace, problem, request.solving.conditions)};
  const SearchSpace space = make_search_space({.declared = solver.declared,
                                               .requested = request.space,
                                               .configured = problem.config.space,
                                               .given = entrant.solver.spec.parameters});
  Store store = workspace.open_store(Store::IfMissing::kCreate);
  const TuningSetup setup{store, *problem.rules, entrant, choose_cases(workspace, store, problem, request.cases),
                          workspace.metric(problem.key.name)};
  const std::vector<CaseRef> fresh = choose_fresh_cases(store, problem, request, setup.cases);

  const KeyValues description = setup.describe(problem.key, space, workspace.root());
  const fs::path studies = workspace.studies_folder();
  const std::string name = choose_study_name(problem, request, entrant.solver.spec, description, studies);
  Study study(studies, name, space, description, entrant.conditions.rng_seed.value_or(0));
  const std::unique_ptr<Pool> pool = request.make_pool(
      {workspace, *problem.rules, entrant.conditions.jobs, {&entrant, 1}, store.input(setup.cases.front().id)});
  const Standing& standing = study.standing();
  say(fmt::format("The study {} has {} trials so far, in {}", name, standing.trials, study.file().native()));
  for (const auto& [key, range] : space.ranges) say(fmt::format("  --space {}={}", key, range.text()));

  const auto& word = request.solving.solvers.front().run;
  Tuning tuning{.problem = problem.key.name,
                .main = problem.config.main,
                .run = word ? std::optional(find_run(workspace, store, *word).name) : std::nullopt,
                .objective = problem.rules->objective(),
                .metric = setup.metric,
                .cases = setup.cases,
                .file = study.file(),
                .standing = standing};
  const InterruptionNotice notice(
      "Interrupted. Every finished trial is saved. To continue, run the same command again.", study.file());
  constexpr std::size_t kEarlyLook = 10;  // a trial; soon enough to save the night
  Tuner tuner(setup, *pool, study);
  while (standing.trials == 0 || (standing.trials < request.trials && elapsed_seconds() < request.seconds)) {
    const std::vector<Trial> heat = tuner.run_heat(request.trials - standing.trials);
    tuning.standing = standing;
    for (const Trial& trial : heat) on_trial(tuning, trial);
    if (std::ranges::count(heat, kEarlyLook, &Trial::number) > 0) tuner.warn_of_idle_parameters();
  }
  tuner.warn_of_idle_parameters();
  if (tuner.has_mixed_hosts() && !entrant.conditions.work) {
    warn(
        "trials ran the same cases on different hosts, and a host's speed changes the score of a time-limited search. "
        "The check on fresh cases runs each pair on one host");
  }
  tuning.best_solver = setup.entrant_with(standing.best.value().parameters).solver.spec;
  if (standing.best->number > 0 && !fresh.empty()) tuning.check = tuner.check_best(fresh);
  return tuning;
}

}  // namespace ahc
