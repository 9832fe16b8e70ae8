#include "bundle/submission.hpp"

#include <boost/algorithm/string/case_conv.hpp>

#include "core/settings.hpp"
#include "stats/cautions.hpp"
#include "stats/number_text.hpp"
#include "support/format.hpp"
#include "support/installation.hpp"
#include "workspace/solvers.hpp"

namespace ahc::bundle {
namespace {

// Only what the user has set: the runner also asks solvers for things that a judge would reject, such as a route.
KeyValues settings_for_judge(const ChosenProblem& problem) {
  const KeyValues for_runner = problem.rules->solver_environment();
  KeyValues settings;
  for (const auto& [key, value] : problem.settings) {
    const auto found = for_runner.find("AHC_" + boost::to_upper_copy(key));
    if (found != for_runner.end()) settings.insert(*found);
  }
  return settings;
}

void refuse_fixed_choices(const Submission& made) {
  std::string values = made.choice.strategy ? "\n  strategy = " + *made.choice.strategy : "";
  for (const auto& [key, value] : made.choice.parameters) values += fmt::format("\n  {} = {}", key, value);
  if (values.empty()) return;
  throw InputError(
      {made.sources.file.filename().native()},
      "parameters can be fixed only in C++, Rust and Python. Write these values into the source as its defaults. Then "
      "bundle it without them:" +
          values);
}

// A run's own time limit is not taken over: it may have been a quick one.
KeyValues settings_to_fix(const Submission& made, std::optional<double> time_limit) {
  const SolverSpec& solver = made.choice;
  KeyValues settings = made.problem.rules ? settings_for_judge(made.problem) : KeyValues{};
  if (!time_limit) time_limit = made.problem.config.time_limit;
  if (time_limit) settings[setting::kTimeLimit] = real_to_string(*time_limit);
  if (made.run && made.run->conditions.rng_seed) {
    settings[setting::kRngSeed] = std::to_string(*made.run->conditions.rng_seed);
  }
  if (made.work) settings[setting::kWork] = std::to_string(*made.work);
  if (solver.strategy) settings[setting::kStrategy] = *solver.strategy;
  settings.merge(variables_for(solver, solver.parameters));
  for (const Formula& formula : formulas_of(solver)) settings[formula.variable] = setting::kPending;
  return settings;
}

// What is known against a run or its build, which no check of a few cases would show.
void add_doubts(Submission& made) {
  std::vector<std::string>& doubts = made.bundle.warnings;
  if (const std::optional<Run>& run = made.run) {
    const ScoreSheet& scores = made.scores;
    if (const std::size_t failures = scores.cases.size() - scores.accepted(); failures > 0)
      doubts.push_back(
          fmt::format("{} failed {} of its {}", run->name, failures, counted(scores.cases.size(), "case")));
    if (const std::size_t unscored = scores.totals.unscored.size(); unscored > 0)
      doubts.push_back(fmt::format("{} of {} could not be scored. Its answers may crash the scorer",
                                   counted(unscored, "case"), run->name));
    if (scores.totals.late > 0) doubts.push_back(late_cases_caution(run->name, scores.totals.late));
    const double seconds = run->conditions.limits.seconds * run->conditions.relative_speed();
    if (!run->conditions.work && seconds > made.limits.seconds * 1.001) {
      doubts.push_back(fmt::format("{} had {:.4g} s for each case, but the judge gives {} s", run->name, seconds,
                                   made.limits.seconds));
    }
    if (run->problem != made.problem.key)
      doubts.push_back("the tools have changed since " + run->name +
                       " was scored. To compare the runs again, run ahc rescore");
  }
  if (!made.rivals.empty()) doubts.push_back(made.rivals);
  if (made.solver && !made.solver->snapshot->recipe().doubt.empty())
    doubts.push_back("the program may not be built from these sources: " + made.solver->snapshot->recipe().doubt);
}

}  // namespace

Submission make_submission(const Workspace& workspace, const SubmissionRequest& request) {
  Submission made = choose_sources(workspace, request);
  const bool needs_listing = made.solver && (!made.run || request.solver.overrides_defaults());
  const std::vector<SolverChoice> choices = choose_solvers(
      made.problem.config, {{request.solver, made.solver ? made.solver->spec : SolverSpec{},
                             needs_listing ? listing_of(workspace, made.problem, *made.solver) : Listing{}}});
  warn_of_unchecked_settings(choices);
  made.choice = choices.front().solver;
  if (made.solver) made.solver->spec = made.choice;
  if (made.problem.rules) made.limits = made.problem.judges_limits();
  made.work = request.work;
  made.limits.seconds = request.time_limit.value_or(made.limits.seconds);

  if (made.sources.language() == Language::kOther && !can_be_bundled(made.sources.file)) refuse_fixed_choices(made);
  made.judge = std::make_unique<const Judge>(read_judge(workspace.config(), workspace.root()));
  const Library library{made.library, read_file(shared_folder() / "LICENSE").content,
                        made.sources.language() == Language::kCpp ? library_provenance(made.library) : Provenance{},
                        workspace.config().library_url};
  made.bundle = make_bundle(made.sources, settings_to_fix(made, request.time_limit), library, *made.judge,
                            formulas_of(made.choice));
  add_doubts(made);
  return made;
}

}  // namespace ahc::bundle
