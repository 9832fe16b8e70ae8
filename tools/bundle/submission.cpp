#include "bundle/submission.hpp"

#include <boost/algorithm/string/case_conv.hpp>

#include "core/settings.hpp"
#include "snapshot/cpp_solver.hpp"
#include "snapshot/sources.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/installation.hpp"
#include "support/usage_error.hpp"
#include "workspace/run_names.hpp"
#include "workspace/solvers.hpp"

namespace ahc::bundle {
namespace {

struct BundleSource {
  ChosenProblem problem{};         // without rules, for a file that is no problem's
  std::optional<fs::path> main{};  // none for the problem's built-in solver
  fs::path library = shared_folder() / "solver";
  SolverSpec solver{};
  Listing listing{};
  std::optional<Run> run{};
};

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

// Without a build command, the program may not have been made yet.
Listing listing_if_built(const Workspace& workspace, const ChosenProblem& problem) {
  try {
    return listing_of_own_solver(workspace, problem);
  } catch (const InputError&) {
    if (problem.config.build) throw;
    return {};
  }
}

BundleSource source_of_problem(const Workspace& workspace, const ProblemRequest& request) {
  BundleSource source{workspace.problem(request)};
  const ChosenProblem& problem = source.problem;
  workspace.build_solver(problem);
  source.solver.is_built_in = problem.is_built_in && !problem.config.solver && !problem.config.main;
  if (!source.solver.is_built_in) source.main = workspace.root() / main_file_of(problem);
  if (source.solver.is_built_in) source.listing = listing_of_own_solver(workspace, problem);
  if (problem.config.solver) source.listing = listing_if_built(workspace, problem);
  return source;
}

// The main file of a problem in ahc.toml gets that problem's settings, however it is named.
BundleSource source_of_file(const Workspace& workspace, const fs::path& file, const KeyValues& settings) {
  for (const auto& [name, config] : workspace.config().problems) {
    std::error_code missing;
    if (config.main && fs::equivalent(workspace.root() / *config.main, file, missing)) {
      return source_of_problem(workspace, {name, settings});
    }
  }
  if (settings.empty()) return {.main = file};
  throw UsageError("--set goes with a problem, and " + quote(file.native()) + " is the main file of none");
}

BundleSource source_of_run(const Workspace& workspace, const SubmissionRequest& request, const fs::path& scratch) {
  const Store store = workspace.open_store();
  const Run run = find_run(workspace, store, *request.solver.run);
  const FrozenSolver solver = solver_with_sources(store, run);
  for (const StoredFile& file : *solver.files) {
    if (file.role != FileRole::kFrozen) write_stored_file(file, scratch / kFileRoleNames[file.role] / file.path);
  }

  KeyValues settings = request.problem.settings;
  settings.insert(run.conditions.settings.begin(), run.conditions.settings.end());
  BundleSource source{.problem = workspace.problem_with_only(run.problem.name, settings),
                      .library = scratch / kFileRoleNames[FileRole::kLibrary],
                      .solver = run.solver,
                      .run = run};
  if (request.solver.overrides_defaults()) source.listing = listing_of_run(workspace, source.problem, solver);
  if (run.solver.is_built_in) return source;
  if (!request.file && run.solver.command != source.problem.config.solver) {
    throw InputError(fmt::format("{} ran {}; say with --main which file that was built from", quote(run.name),
                                 quote(run.solver.command)));
  }
  const fs::path named = request.file ? *request.file : main_file_of(source.problem);
  const fs::path main = (workspace.root() / named).lexically_relative(workspace.root());
  source.main = (scratch / kFileRoleNames[FileRole::kSource] / main).lexically_normal();
  if (!fs::exists(*source.main)) throw InputError({main.native()}, "this was not saved with " + quote(run.name));
  return source;
}

BundleSource choose_source(const Workspace& workspace, const SubmissionRequest& request, const fs::path& scratch) {
  if (request.solver.run) return source_of_run(workspace, request, scratch);
  if (request.file) return source_of_file(workspace, *request.file, request.problem.settings);
  return source_of_problem(workspace, request.problem);
}

// A run's own time limit is not taken over: it may have been a quick one.
KeyValues settings_to_fix(const BundleSource& source, const SolverSpec& solver, std::optional<double> time_limit) {
  KeyValues settings = source.problem.rules ? settings_for_judge(source.problem) : KeyValues{};
  if (!time_limit) time_limit = source.problem.config.time_limit;
  if (time_limit) settings[setting::kTimeLimit] = real_to_string(*time_limit);
  if (source.run && source.run->conditions.rng_seed) {
    settings[setting::kRngSeed] = std::to_string(*source.run->conditions.rng_seed);
  }
  if (solver.strategy) settings[setting::kStrategy] = *solver.strategy;
  for (const auto& [key, value] : solver.parameters) settings[setting::of_parameter(key)] = value;
  return settings;
}

}  // namespace

Submission make_submission(const Workspace& workspace, const SubmissionRequest& request) {
  const ScratchFolder scratch;
  const BundleSource source = choose_source(workspace, request, scratch.path());
  const std::vector<SolverChoice> choices =
      choose_solvers(source.problem.config, {{request.solver, source.solver, source.listing}});
  warn_of_repeated_keys(choices);
  const SolverSpec& solver = choices.front().solver;
  Bundle bundle = make_bundle({.main = source.main ? read_file(*source.main) : built_in_main(source.problem.key.name),
                               .folder = source.main ? fs::absolute(*source.main).parent_path() : source.library,
                               .settings = settings_to_fix(source, solver, request.time_limit)},
                              {.folder = source.library,
                               .licence = read_file(shared_folder() / "LICENSE").content,
                               .provenance = provenance_of(shared_folder() / "solver"),
                               .url_setting = workspace.config().library_url});
  if (source.main) bundle.sources.insert(fs::canonical(*source.main));
  return {bundle, source.run ? std::optional(source.run->name) : std::nullopt, solver};
}

void save_submission(const Workspace& workspace, const Bundle& bundle, const fs::path& file) {
  std::set<fs::path> sources = bundle.sources;
  for (const auto& [name, config] : workspace.config().problems) {
    if (config.main) sources.insert(fs::weakly_canonical(workspace.root() / *config.main));
  }
  if (sources.contains(fs::weakly_canonical(fs::absolute(file)))) {
    throw InputError({file.native()}, "this is one of the solver's sources; give another name with --out");
  }
  write_file(file, bundle.code);
}

}  // namespace ahc::bundle
