#include "cli/parts/bundle_source.hpp"

#include <boost/algorithm/string/case_conv.hpp>

#include "cli/parts/run_names.hpp"
#include "cli/parts/solver_choice.hpp"
#include "core/settings.hpp"
#include "snapshot/solver_listing.hpp"
#include "snapshot/sources.hpp"
#include "support/format.hpp"

namespace ahc::cli {
namespace {

fs::path main_file_of(const ChosenProblem& problem) {
  if (problem.config.main) return *problem.config.main;
  throw InputError(
      fmt::format("name the file to bundle, or set `main` under [problems.{}] in ahc.toml", problem.key.name));
}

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

BundleSource source_of_problem(const Workspace& workspace, const ChosenProblem& problem) {
  const ProblemConfig& config = problem.config;
  BundleSource source{.problem = problem.key.name, .strategy = config.strategy, .parameters = config.parameters};
  if (!problem.is_built_in || config.solver || config.main) source.main = workspace.root() / main_file_of(problem);
  source.settings = settings_for_judge(problem);
  if (config.time_limit) source.settings[setting::kTimeLimit] = real_to_string(*config.time_limit);
  return source;
}

// Built first, so that a file which does not compile is never submitted.
BundleSource source_as_built(const Workspace& workspace, const ChosenProblem& problem) {
  workspace.build_solver(problem);
  BundleSource source = source_of_problem(workspace, problem);
  if (!source.main || (problem.config.build && problem.config.solver))
    source.listing = listing_of_own_solver(workspace, problem);
  return source;
}

// The main file of a problem in ahc.toml gets that problem's settings, however it is named.
BundleSource source_of_file(const Workspace& workspace, const fs::path& file, const KeyValues& settings) {
  for (const auto& [name, config] : workspace.config().problems) {
    std::error_code missing;
    if (config.main && fs::equivalent(workspace.root() / *config.main, file, missing)) {
      return source_as_built(workspace, workspace.problem(name, settings));
    }
  }
  if (!settings.empty())
    throw UsageError("--set goes with a problem, and " + quote(file.native()) + " is the main file of none");
  return {.main = file};
}

// The run's own time limit is not taken over: it may have been a quick one.
BundleSource source_of_run(const Workspace& workspace, const Arguments& arguments, const fs::path& scratch) {
  const Store store = workspace.open_store();
  const Run run = find_run(workspace, store, arguments, arguments.required("run"));
  const FrozenSolver solver = store.solver_of(run);
  if (solver.files->empty()) throw InputError("the run " + quote(run.name) + " has no sources");
  for (const StoredFile& file : *solver.files) {
    if (file.role != FileRole::kFrozen) write_stored_file(file, scratch / kFileRoleNames[file.role] / file.path);
  }

  KeyValues settings = arguments.assignments("set");
  settings.insert(run.conditions.settings.begin(), run.conditions.settings.end());
  ChosenProblem problem = workspace.problem_with_only(run.problem.name, settings);
  const std::optional<std::string> named_main = arguments.text("main");
  if (named_main) problem.config.main = named_main;
  BundleSource source = source_of_problem(workspace, problem);
  source.library = scratch / kFileRoleNames[FileRole::kLibrary];
  source.main.reset();
  if (!run.solver.is_built_in) {
    if (!named_main && run.solver.command != problem.config.solver) {
      throw InputError(fmt::format("{} ran {}; say with --main which file that was built from", quote(run.name),
                                   quote(run.solver.command)));
    }
    const fs::path main = (workspace.root() / main_file_of(problem)).lexically_relative(workspace.root());
    source.main = (scratch / kFileRoleNames[FileRole::kSource] / main).lexically_normal();
    if (!fs::exists(*source.main)) throw InputError({main.native()}, "this was not saved with " + quote(run.name));
  }
  // Today's solver stands in for the run's, whose own strategy and parameters need no check.
  if (run.solver.is_built_in && (arguments.has("strategy") || arguments.has("param"))) {
    source.listing = ask_for_listing({{sibling_program(run.problem.name + "_solver")}});
  }
  source.run = run.name;
  source.strategy = run.solver.strategy;
  source.parameters = run.solver.parameters;
  if (run.conditions.rng_seed) source.settings[setting::kRngSeed] = std::to_string(*run.conditions.rng_seed);
  return source;
}

}  // namespace

BundleSource choose_bundle_source(const Workspace& workspace, Arguments& arguments, const fs::path& scratch) {
  const std::optional<std::string> word = arguments.take_optional_operand();
  arguments.expect_no_more_operands();
  if (arguments.has("run")) {
    if (word) throw UsageError("give a problem, a file or --run, but only one of them");
    return source_of_run(workspace, arguments, scratch);
  }
  if (arguments.has("main")) throw UsageError("--main goes with --run; otherwise just name the file");
  if (word && !is_problem_name(*word)) return source_of_file(workspace, *word, arguments.assignments("set"));
  return source_as_built(workspace, workspace.problem(word, arguments.assignments("set")));
}

}  // namespace ahc::cli
