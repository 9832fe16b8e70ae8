
#include <algorithm>
#include <iostream>
#include <limits>

#include "batch/local_pool.hpp"
#include "cli/parts/case_choice.hpp"
#include "cli/parts/conditions.hpp"
#include "cli/parts/interruption.hpp"
#include "cli/parts/pool_choice.hpp"
#include "cli/parts/run_names.hpp"
#include "cli/parts/solver_choice.hpp"
#include "cli/parts/subcommand.hpp"
#include "cli/parts/tuning_report.hpp"
#include "core/timer.hpp"
#include "snapshot/solver_listing.hpp"
#include "support/format.hpp"
#include "support/hash.hpp"
#include "support/json.hpp"
#include "support/seed_set.hpp"
#include "support/terminal.hpp"

namespace ahc::cli {
namespace {

struct TuningBudget {
  std::size_t trials = std::numeric_limits<std::size_t>::max();
  double seconds = std::numeric_limits<double>::infinity();
};

double parse_timeout(const std::string& written) {
  const std::map<std::string, double> unit_seconds{{"", 1}, {"s", 1}, {"m", 60}, {"h", 3600}, {"d", 86400}};
  const std::size_t digits = std::min(written.find_first_not_of("0123456789."), written.size());
  const auto count = parse_real(written.substr(0, digits));
  const auto unit = unit_seconds.find(written.substr(digits));
  if (count > 0 && unit != unit_seconds.end()) return *count * unit->second;
  throw UsageError("--timeout takes a time such as 90s, 30m, 1.5h or 2d, not " + quote(written));
}

TuningBudget choose_budget(const Arguments& arguments) {
  constexpr std::size_t kMostTrials = 1'000'000;
  if (!arguments.has("trials") && !arguments.has("timeout")) throw UsageError("give --trials or --timeout");
  TuningBudget budget;
  budget.trials = arguments.integer<std::size_t>("trials", 1, kMostTrials).value_or(budget.trials);
  if (const auto timeout = arguments.text("timeout")) budget.seconds = parse_timeout(*timeout);
  return budget;
}

std::optional<std::vector<Parameter>> declared_parameters(const Workspace& workspace, const ChosenProblem& problem,
                                                          const Entrant& entrant) {
  LocalPool here(*problem.rules, workspace.root(), workspace.work_folder(), 1);
  const auto& wanted = entrant.solver.spec.strategy;
  for (const StrategyInfo& strategy : ask_for_listing(here.job_for(entrant).solver)) {
    if (!wanted || strategy.name == *wanted) return strategy.parameters;
  }
  return std::nullopt;
}

SearchSpace choose_space(const Workspace& workspace, const ChosenProblem& problem, const Arguments& arguments,
                         const Entrant& entrant) {
  KeyValues requested;
  for (const auto& [option, value] : arguments.options_in_order()) {
    if (option != "space") continue;
    const auto [key, range] = value.find('=') == std::string::npos ? Arguments::Given(value, "")  //
                                                                   : split_assignment(option, value);
    if (!requested.emplace(key, range).second) throw UsageError("--space " + key + " is given twice");
  }
  return make_search_space({.declared = declared_parameters(workspace, problem, entrant),
                            .requested = requested,
                            .configured = problem.config.space,
                            .given = entrant.solver.spec.parameters});
}

// Made before the first trial, so that a night's tuning cannot end in an error.
std::vector<CaseRef> choose_fresh_cases(Store& store, const ChosenProblem& problem, const Arguments& arguments,
                                        std::size_t tuning_cases) {
  constexpr std::size_t kFewestByDefault = 30;
  const auto count = arguments.integer<std::size_t>("fresh", 0, kMostSeeds);
  try {
    return FreshCases(store, problem, arguments).take(count.value_or(std::max(tuning_cases, kFewestByDefault)));
  } catch (const InputError& error) {
    throw InputError(error.what() + std::string("\nTo tune without the check on fresh cases, give --fresh 0."));
  }
}

// Without --name, the same command finds its study again, and any change to it begins another.
std::string choose_study_name(const ChosenProblem& problem, const Arguments& arguments, const SolverSpec& solver,
                              const KeyValues& description) {
  constexpr std::size_t kHashDigits = 8;
  if (const auto name = arguments.text("name")) {
    if (is_problem_name(*name)) return *name;
    throw UsageError(quote(*name) + " cannot be a study's name; " + kProblemNameRule);
  }
  const std::string strategy = is_problem_name(solver.strategy.value_or("")) ? "-" + *solver.strategy : "";
  return problem.key.name + strategy + "-" + content_hash(json_line(description)).substr(0, kHashDigits);
}

void spend_budget(Tuner& tuner, const TuningReport& report, const TuningBudget& budget) {
  const Standing& standing = report.study.standing();
  while (standing.trials == 0 || (standing.trials < budget.trials && elapsed_seconds() < budget.seconds)) {
    for (const Trial& trial : tuner.run_heat(budget.trials - standing.trials)) say(report.trial_line(trial));
  }
  if (tuner.has_mixed_hosts() && !report.setup.entrant.conditions.work) {
    warn(
        "trials ran the same cases on different hosts, whose speeds change time-limited scores; the check on fresh "
        "cases keeps each pair on one host");
  }
}

int run_tune(Arguments& arguments) {
  const Workspace workspace(arguments);
  const ChosenProblem problem = workspace.problem(arguments.take_optional_operand(), arguments.assignments("set"));
  arguments.expect_no_more_operands();
  const TuningBudget budget = choose_budget(arguments);
  const Metric metric = workspace.metric(arguments, problem.key.name);
  const Conditions conditions = choose_conditions(workspace, problem, arguments);
  const Entrant entrant{choose_one_solver(workspace, problem, arguments, "values to try go in --space"), conditions};
  const SearchSpace space = choose_space(workspace, problem, arguments, entrant);
  Store store = workspace.open_store(Store::IfMissing::kCreate);
  const TuningSetup setup{store, *problem.rules, entrant, choose_cases(workspace, store, problem, arguments), metric};
  const std::vector<CaseRef> fresh = choose_fresh_cases(store, problem, arguments, setup.cases.size());

  const KeyValues description = setup.describe(problem.key, space);
  const std::string name = choose_study_name(problem, arguments, entrant.solver.spec, description);
  Study study(workspace.root() / "results" / "studies", name, space, description,
              entrant.conditions.rng_seed.value_or(0));
  const std::unique_ptr<Pool> pool = choose_pool(workspace, problem, arguments, entrant.conditions.jobs,
                                                 {std::span(&entrant, 1), store.input(setup.cases.front().id)});
  say(fmt::format("The study {} has {} trials so far, in {}", name, study.standing().trials, study.file().native()));
  for (const auto& [key, range] : space.ranges) say(fmt::format("  --space {}={}", key, range.text()));

  const InterruptionNotice notice("Interrupted. Every finished trial is saved. To go on, give the same command again.");
  Tuner tuner(setup, *pool, study);
  const auto word = arguments.text("run");
  const TuningReport report{problem, arguments, setup, study,
                            word ? std::optional(find_run(workspace, store, arguments, *word)) : std::nullopt};
  spend_budget(tuner, report, budget);
  const Trial& best = study.standing().best.value();
  std::optional<FreshCheck> check;
  if (best.number > 0 && !fresh.empty()) check = tuner.check_best(fresh);
  std::cout << (arguments.has("json") ? report.as_json(check) : report.as_text(check));
  if (best.failures() > 0) warn(fmt::format("the best trial failed {} of its cases", best.failures()));
  return best.failures() > 0 || (check && check->failures > 0) ? kExitFailed : kExitDone;
}

const Registration kTune({
    .name = "tune",
    .topic = Topic::kDaily,
    .summary = "search for a solver's best parameters with Optuna",
    .usage = "[PROBLEM] [SOLVER] [--seeds SET] (--trials N | --timeout 8h) [--space KEY=RANGE]... [--hosts LIST]",
    .example = "tune tiles --strategy anneal --seeds 1000-1049 --time-limit 0.1 --trials 40",
    .options = join({{{"trials", "N", "stop when the study has this many, earlier ones included"},
                      {"timeout", "TIME", "start no trial after this long: 90s, 30m, 8h"},
                      {"space", "KEY[=RANGE]", "tune this, over 1..9, 0.1..5:log or a,b,c (default: as declared)",
                       true},
                      {"fresh", "N", "cases for the last check (default: as many as --seeds, and 30 at least)"},
                      {"name", "NAME", "the study's name (default: one made from the solver and these options)"},
                      {"json", "", "print an object"},
                      kMetricOption},
                     kCaseSetOptions,
                     kSolverOptions,
                     kConditionOptions,
                     kPoolOptions}),
    .run = run_tune,
});

}  // namespace
}  // namespace ahc::cli
