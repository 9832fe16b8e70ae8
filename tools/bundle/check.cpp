#include "bundle/check.hpp"

#include <re2/re2.h>

#include <future>
#include <thread>

#include "batch/case_choice.hpp"
#include "batch/clock_probe.hpp"
#include "batch/formula_check.hpp"
#include "batch/request.hpp"
#include "batch/verdict.hpp"
#include "bundle/judge_build.hpp"
#include "core/settings.hpp"
#include "snapshot/solver_site.hpp"
#include "support/cores.hpp"
#include "support/format.hpp"
#include "support/installation.hpp"
#include "support/seed_set.hpp"
#include "support/terminal.hpp"

namespace ahc::bundle {
namespace {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

// `errors` are the bundle's. Languages may differ in the last digits of a power.
std::optional<std::string> wrong_formula_value(const KeyValues& variables, const std::string& errors) {
  for (const auto& [name, wanted] : variables) {
    std::string found;
    if (!RE2::PartialMatch(errors, RE2(RE2::QuoteMeta(kComputedMark + name) + "=(.*)", RE2::Latin1), &found))
      return name + " was never computed. Pass every feature of its formula to ahc_feature or ahc::feature";
    const auto [ours, theirs] = std::pair(parse_real(wanted), parse_real(found));
    const bool is_close = ours && theirs && std::abs(*ours - *theirs) <= 1e-9 * std::abs(*ours);
    if (found != wanted && !is_close)
      return fmt::format("{} is {} in the bundle, but should be {}. Check the features that the solver passes", name,
                         quote(found), quote(wanted));
  }
  return std::nullopt;
}

class Checker {
 public:
  Checker(const Workspace& workspace, const Submission& submission, const JudgeBuild& build)
      : workspace_(workspace), submission_(submission), build_(build), workers_(choose_jobs(workspace, {})) {
    if (submission.solver) site_.emplace(*submission.solver, workspace.root(), SolverSite::Use::kOneCase);
    judges_.limits.allowance = submission.problem.config.time_allowance.value_or(0);
    if (submission.run) judges_.rng_seed = submission.run->conditions.rng_seed;
  }

  Check run(Round cases, std::size_t round_size) {
    settle_speed(cases.front());
    if (!site_) return run_alone(std::move(cases));
    round_size_ = round_size;
    Round unstored = cases;
    for (CaseTrial& trial : unstored) trial.stored.reset();
    Conditions measured = submission_.run ? submission_.run->conditions : judges_;
    if (!measured.work && measured.limits.speed != judges_.limits.speed) cases = unstored;
    measured.limits.speed = judges_.limits.speed;
    const bool is_as_measured = !measured.work && measured.limits.seconds == judges_.limits.seconds;
    const bool has_run = std::ranges::any_of(cases, [](const CaseTrial& trial) { return trial.stored.has_value(); });
    if (submission_.run && !has_run) say("The run has no score for these cases and settings to compare with.");
    if (!is_as_measured && has_run) {
      if (!passes_under(measured, cases)) return check_;
      if (check_.likeness == Likeness::kSame) check_.same_work = measured.work;
    }
    if (const std::optional<Conditions> fixed = measured.work ? std::nullopt : with_fixed_work(cases.front())) {
      if (!passes_under(*fixed, unstored)) return check_;
      if (check_.likeness == Likeness::kSame) check_.same_work = fixed->work;
    }
    passes_under(judges_, is_as_measured ? cases : unstored);
    if (std::ranges::none_of(check_.cases, &Sample::is_accepted, &CaseTrial::bundle))
      check_.likeness = Likeness::kFails;
    return check_;
  }

 private:
  void settle_speed(const CaseTrial& trial) {
    if (judges_speed() == 1) return;
    const Text& input = trial.input;
    Job solver = site_ ? solver_under(judges_) : Job{};
    override_variables(solver.solver.environment, trial.variables);
    if (probe_clock(bundle_under(judges_, build_), {input}) == ClockUse::kOutOfReach ||
        (site_ && probe_clock(solver, {input}, submission_.solver->spec.keeps_own_margin) == ClockUse::kOutOfReach))
      return warn("ahc cannot change this solver's clock. So the check runs unscaled, and not at the judge's speed");
    judges_.limits.speed = judges_speed();
  }

  Job solver_under(const Conditions& conditions) const {
    return solver_job(site_->start().command, submission_.solver->spec, conditions, problem_);
  }

  Job bundle_under(const Conditions& conditions, const JudgeBuild& build) const {
    KeyValues variables = submission_.judge->variables;
    if (conditions.work) variables[setting::kWork] = std::to_string(*conditions.work);
    const double seconds = conditions.announced_seconds.value_or(conditions.limits.seconds);
    if (seconds != judges_.limits.seconds) variables[setting::kTimeLimit] = real_to_string(seconds);
    Limits limits = judges_.limits;
    limits.seconds = std::max(limits.seconds, conditions.limits.seconds);
    return {.solver = build.command(variables),
            .limits = limits,
            .tester = problem_.tester(),
            .watches_parameters = !submission_.bundle.formulas.empty()};
  }

  // The solver is given the formulas' values. The bundle must come to the same ones by itself.
  Sample sample_of(Job job, const CaseTrial& trial, std::size_t thread = 0) {
    const bool computes_them = job.watches_parameters;
    if (!computes_them) override_variables(job.solver.environment, trial.variables);
    Attempt attempt = workers_[thread].attempt(job, trial.input.content);
    Sample sample{judge_attempt(problem_, trial.input, attempt, job.limits), attempt.answer};
    if (!computes_them || !sample.is_accepted()) return sample;
    if (const auto fault = wrong_formula_value(trial.variables, attempt.errors))
      sample.result = {Verdict::kWrongAnswer, {}, sample.result.usage, *fault};
    return sample;
  }

  void play(Round& round, const std::vector<std::pair<Job, Sample CaseTrial::*>>& sides) {
    in_parallel(round.size() * sides.size(), workers_.size(), [&](std::size_t index, std::size_t thread) {
      CaseTrial& trial = round[index % round.size()];
      const auto& [job, sample] = sides[index / round.size()];
      trial.*sample = sample_of(job, trial, thread);
      return true;
    });
  }

  // With no program to compare with, the bundle must pass every case.
  Check run_alone(Round cases) {
    play(cases, {{bundle_under(judges_, build_), &CaseTrial::bundle}});
    const bool is_accepted = std::ranges::all_of(cases, &Sample::is_accepted, &CaseTrial::bundle);
    return {.likeness = is_accepted ? Likeness::kSame : Likeness::kFails, .cases = std::move(cases)};
  }

  // The unit of work is the solver's own, so an amount that takes a short time is found by trying.
  std::optional<Conditions> with_fixed_work(const CaseTrial& trial) {
    constexpr double kEnoughMs = 15;
    constexpr int kGrowth = 6;
    if (submission_.bundle.code.find(setting::kWork) == std::string::npos) return std::nullopt;
    Conditions trying = judges_;
    trying.announced_seconds = judges_.limits.seconds;
    trying.limits.seconds = std::min(judges_.limits.seconds, 0.5);
    std::optional<Conditions> found;
    double least_ms = 0;
    const Clock::time_point end = Clock::now() + 500ms;
    for (trying.work = 1; Clock::now() < end && *trying.work < 100'000'000; *trying.work *= kGrowth) {
      const CoreLease core(Turn::kFirst);
      const Sample sample = sample_of(solver_under(trying), trial);
      if (!sample.is_accepted()) continue;  // too little work may give no answer
      if (!std::exchange(found, trying)) least_ms = sample.result.usage.cpu_ms;
      if (sample.result.usage.cpu_ms > least_ms + kEnoughMs) break;
    }
    return found;
  }

  // A quick solver gets all the cases, and a slow one gets one round.
  bool passes_under(const Conditions& conditions, const Round& cases) {
    Clock::time_point first_runs;
    const Player player{[&](Round& round) {
                          play(round, {{solver_under(conditions), &CaseTrial::solver},
                                       {bundle_under(conditions, build_), &CaseTrial::bundle}});
                          first_runs = Clock::now();
                          if (!conditions.work) refuse_lateness(round, bundle_under(conditions, build_).limits);
                        },
                        [&](Round& round) {
                          // A solver that is seeded with time(0) repeats itself within a second.
                          if (std::ranges::any_of(round, was_quick)) std::this_thread::sleep_until(first_runs + 1s);
                          play(round, {{solver_under(conditions), &CaseTrial::solver_again}});
                        }};
    check_.cases.clear();
    check_.likeness = Likeness::kSame;
    const Clock::time_point end = Clock::now() + (conditions.work ? 300ms : 4s);
    for (auto next = cases.begin(); next != cases.end() && (next == cases.begin() || Clock::now() < end);) {
      const auto first = std::exchange(next, next + std::min<std::ptrdiff_t>(round_size_, cases.end() - next));
      Round round(first, next);
      Likeness likeness = compare(round, problem_.objective(), player);
      if (likeness == Likeness::kDifferent && differs_by_fusing(conditions, round)) likeness = Likeness::kSame;
      check_.likeness = std::max(check_.likeness, likeness);
      if (!passes(likeness)) check_.cases.clear();
      std::ranges::move(round, std::back_inserter(check_.cases));
      if (!passes(likeness)) return fail_under(conditions);
    }
    return true;
  }

  // The time allowance is for a busy machine, where the solver is late too.
  static void refuse_lateness(Round& round, const Limits& limits) {
    for (CaseTrial& trial : round) {
      if (trial.bundle.result.is_late(limits) && !trial.solver.result.usage.exceeds(0.9 * limits.seconds))
        trial.bundle.result = {
            Verdict::kTimeLimit, {}, trial.bundle.result.usage, "only the bundle is over the time limit"};
    }
  }

  static bool was_quick(const CaseTrial& trial) { return trial.bundle.result.usage.wall_ms < 500; }

  bool fail_under(const Conditions& conditions) {
    if (conditions.work) {
      check_.conditions = fmt::format(" with --work {}", *conditions.work);
    } else if (conditions.limits.seconds != judges_.limits.seconds) {
      check_.conditions = fmt::format(" with --time-limit {}", conditions.limits.seconds);
    }
    return false;
  }

  // -march=native lets the compiler fuse a multiplication and an addition, which may change a last bit. That is the
  // only difference if it goes away without fusing. The solver's own build may have fused too, in other places.
  bool differs_by_fusing(const Conditions& conditions, const Round& round) try {
    const Sources& sources = submission_.sources;
    if (sources.language() != Language::kCpp) return false;
    const auto built_with = [&](std::vector<std::string> flags, bool may_fuse) {
      if (!may_fuse) flags.emplace_back("-ffp-contract=off");
      Round again = round;
      play(again, {{bundle_under(conditions, JudgeBuild(workspace_, submission_, flags)), &CaseTrial::bundle}});
      return again;
    };
    const Round unfused = built_with(build_.cpp_flags(), false);
    if (std::ranges::all_of(unfused, is_same)) return check_.is_fused = true;
    if (!sources.has_cpp_call()) return false;
    const auto shapes_code = [](const std::string& flag) { return RE2::PartialMatch(flag, "^-(O|m|f|std=)"); };
    std::vector<std::string> own = build_.cpp_flags();
    std::erase_if(own, shapes_code);
    std::ranges::copy_if(sources.compile->joined().words, std::back_inserter(own), shapes_code);
    if (!std::ranges::all_of(built_with(own, true), is_same) ||
        !std::ranges::equal(built_with(own, false), unfused, is_same_answer, &CaseTrial::bundle, &CaseTrial::bundle))
      return false;
    return check_.is_fused = true;
  } catch (const CompileError&) {
    return false;
  }

  const Workspace& workspace_;
  const Submission& submission_;
  const JudgeBuild& build_;
  const Problem& problem_ = *submission_.problem.rules;
  std::deque<Worker> workers_;
  std::optional<SolverSite> site_;
  Conditions judges_{submission_.limits};
  std::size_t round_size_ = 0;
  Check check_;
};

// A lost or late case says nothing of the solver's code. After a change of the tools, the answer is scored again,
// if that is possible.
std::optional<Result> comparable_result(const Store& store, const Submission& submission, const CaseResult& stored,
                                        const Text& input) {
  const Run& run = *submission.run;
  const Problem& problem = *submission.problem.rules;
  Result result = stored.result;
  if (run.solver.strategy != submission.choice.strategy || run.solver.parameters != submission.choice.parameters ||
      run.conditions.settings != submission.problem.settings || result.verdict != Verdict::kAccepted)
    return std::nullopt;
  if (run.problem == submission.problem.key || !problem.tester().empty() || !store.has_outputs(run.id, stored.position))
    return result;
  Outputs outputs = store.outputs(run, stored.position);
  score_again(problem, input, run.conditions.limits, result, outputs);
  return result.verdict == Verdict::kAccepted ? std::optional(result) : std::nullopt;
}

// Those of `seeds`. Without that, they cover the run's cases, or the default seeds.
// A stored result is there if the run had the bundle's strategy, parameters and problem settings.
Round cases_to_check(const Workspace& workspace, const Submission& submission, const std::optional<std::string>& seeds,
                     std::size_t least) {
  constexpr std::size_t kMostCandidates = 100;  // each may have to be generated
  const ChosenProblem& problem = submission.problem;
  Store store = workspace.open_store();
  std::vector<CaseResult> stored;
  if (submission.run && submission.run->conditions.settings == problem.settings)
    stored = store.results(*submission.run).cases;
  std::vector<CaseRef> candidates;
  for (const CaseResult& entry : stored) {
    if (entry.result.verdict == Verdict::kAccepted) candidates.push_back(entry.input);
  }
  if (seeds || candidates.empty()) {
    std::vector<Seed> listed = seeds ? read_seed_set(*seeds) : configured_seeds(workspace, problem.config);
    if (!seeds) listed.resize(std::min(listed.size(), kMostCandidates));
    candidates = cases_of_seeds(store, problem.key, *problem.rules, listed);
  }
  std::vector<Features> features;
  features.reserve(candidates.size());
  const FeatureReader reader = problem.rules->feature_reader();
  for (const CaseRef& input : candidates) features.push_back(store.features(input.id, reader));

  require_readable_features(*problem.rules, mapped(submission.bundle.formulas, &Formula::expression),
                            sample_inputs(store, candidates));

  Round round;
  for (const std::size_t index : covering_cases(features, seeds ? candidates.size() : least)) {
    const CaseRef& input = candidates[index];
    CaseTrial& trial = round.emplace_back(Text{input.description(), store.input(input.id)});
    trial.variables = formula_values(submission.bundle.formulas, features[index], input.description());
    const auto entry = std::ranges::find_if(stored, [&](const CaseResult& other) {
      return other.input.label() == input.label() && store.input(other.input.id) == trial.input.content;
    });
    if (entry != stored.end()) trial.stored = comparable_result(store, submission, *entry, trial.input);
  }
  return round;
}

}  // namespace

std::vector<std::size_t> covering_cases(const std::vector<Features>& cases, std::size_t least) {
  std::map<std::string, std::set<double>> values;
  for (const Features& features : cases) {
    for (const auto& [name, value] : features) values[name].insert(value);
  }
  std::set<std::pair<std::string, double>> uncovered;
  for (const auto& [name, all] : values) {
    if (all.size() > 1) uncovered.insert({{name, *all.begin()}, {name, *all.rbegin()}});
  }
  std::vector<std::size_t> chosen;
  const auto worth = [&](const Features& features) -> std::ptrdiff_t {
    if (std::ranges::count(chosen, &features - cases.data()) > 0) return -1;
    return std::ranges::count_if(features, [&](const auto& feature) { return uncovered.contains(feature); });
  };
  while (!uncovered.empty() || chosen.size() < std::min(least, cases.size())) {
    const auto next = std::ranges::max_element(cases, {}, worth);
    chosen.push_back(next - cases.begin());
    for (const auto& feature : *next) uncovered.erase(feature);
  }
  return chosen;
}

Check check_submission(const Workspace& workspace, const Submission& submission,
                       const std::optional<std::string>& seeds) try {
  const auto round_size = std::max<std::size_t>(std::min(2 * choose_jobs(workspace, {}), 16), kSmallestRound);
  std::future<Round> cases;  // generated while the bundle compiles
  if (submission.problem.rules) {
    say("checking the bundle");
    cases = std::async(std::launch::async, [&] { return cases_to_check(workspace, submission, seeds, round_size); });
  }
  const JudgeBuild build(workspace, submission);
  if (!build.can_run())
    warn("the bundle was not run: ahc does not know how the judge runs " + submission.sources.file.filename().native());
  if (!build.can_run() || !cases.valid()) return {};
  return Checker(workspace, submission, build).run(cases.get(), seeds ? kMostSeeds : round_size);
} catch (const CompileError& error) {
  return {.compile_errors = error.what()};
}

}  // namespace ahc::bundle
