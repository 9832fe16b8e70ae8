#include "bundle/submission.hpp"

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>

#include "bundle/doubts.hpp"
#include "core/settings.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/installation.hpp"
#include "support/usage_error.hpp"
#include "workspace/built_in_main.hpp"
#include "workspace/run_names.hpp"
#include "workspace/run_sources.hpp"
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

fs::path main_file_of(const Recipe& recipe, const ChosenProblem& problem) {
  if (!recipe.main.empty()) return recipe.main;
  if (problem.config.main) return *problem.config.main;
  throw InputError(
      fmt::format("name the file to bundle, or set `main` under [problems.{}] in ahc.toml", problem.key.name));
}

// Without a build command, the program may not have been made yet.
std::optional<FrozenSolver> solver_if_built(const Workspace& workspace, const ChosenProblem& problem) {
  if (!problem.config.solver && (!problem.is_built_in || problem.config.main)) return std::nullopt;
  try {
    return own_solver(workspace, problem);
  } catch (const InputError&) {
    if (problem.config.build || !problem.config.solver) throw;
    return std::nullopt;
  }
}

// Today's build command stands in where no compiler call was seen.
Recipe recipe_of(const Workspace& workspace, const Submission& source) {
  Recipe recipe = source.solver ? source.solver->snapshot->recipe() : Recipe{};
  if (const auto& build = source.problem.config.build; recipe.workspace.empty() && build) {
    recipe.compile = planned_call(*build, workspace.build_site(source.problem)).value_or(CompilerCall{});
  }
  if (recipe.workspace.empty()) recipe.workspace = workspace.root();
  return recipe;
}

bool is_built_in(const Submission& source) { return source.solver && source.solver->spec.is_built_in; }

Submission source_of_problem(const Workspace& workspace, const ProblemRequest& request) {
  Submission source{.problem = workspace.problem(request)};
  source.solver = solver_if_built(workspace, source.problem);
  if (is_built_in(source)) return source;
  const Recipe recipe = recipe_of(workspace, source);
  source.main = workspace.root() / main_file_of(recipe, source.problem);
  if (!recipe.compile.words.empty()) source.compile.emplace(recipe.compile);
  source.include_folders = workspace.build_site(source.problem).include_folders();
  return source;
}

// The main file of a problem in ahc.toml gets that problem's settings, however it is named.
Submission source_of_file(const Workspace& workspace, const fs::path& file, const ProblemRequest& request) {
  Submission source{.main = file};
  for (const auto& [name, config] : workspace.config().problems) {
    const BuildSite site = workspace.build_site({.config = config});
    const auto call = config.build && !config.main ? planned_call(*config.build, site) : std::nullopt;
    if (call ? ParsedCall(*call).compiles(file) : config.main && is_same_file(workspace.root() / *config.main, file)) {
      return source_of_problem(workspace, {name, request.settings, request.may_build_solver});
    }
    std::ranges::copy(site.include_folders(), std::back_inserter(source.include_folders));
  }
  if (request.settings.empty()) return source;
  throw UsageError("--set needs a problem, but " + quote(file.native()) + " is not the main file of any problem");
}

Submission source_of_run(const Workspace& workspace, const SubmissionRequest& request) {
  const Store store = workspace.open_store();
  const Run run = find_run(workspace, store, *request.solver.run);
  KeyValues settings = request.problem.settings;
  settings.insert(run.conditions.settings.begin(), run.conditions.settings.end());
  Submission source{.problem = workspace.problem_with_only(run.problem.name, settings),
                    .run = run,
                    .scores = store.score_sheet(run),
                    .solver = solver_with_sources(store, run),
                    .restored = std::make_unique<ScratchFolder>()};
  source.solver->spec.runs_in_private_copy = true;
  const Recipe recipe = recipe_of(workspace, source);
  const FileTree tree{recipe.workspace, source.restored->path()};
  source.library = lay_out_sources(*source.solver->snapshot, tree);
  if (run.solver.is_built_in) return source;
  if (!request.file && recipe.main.empty() && run.solver.command != source.problem.config.solver) {
    throw InputError(fmt::format("{} ran {}. Use --main to name the source file of that program", quote(run.name),
                                 quote(run.solver.command)));
  }
  const fs::path named = request.file ? *request.file : main_file_of(recipe, source.problem);
  source.main = tree.place_of(named);
  if (!fs::exists(source.main)) throw InputError({named.native()}, "this was not saved with " + quote(run.name));
  if (!recipe.compile.words.empty()) source.compile = call_in_tree(recipe, tree);
  for (const fs::path& folder : workspace.build_site(source.problem).include_folders())
    source.include_folders.push_back(tree.place_of(folder));
  return source;
}

Submission choose_source(const Workspace& workspace, const SubmissionRequest& request) {
  if (request.solver.run) return source_of_run(workspace, request);
  if (request.file) return source_of_file(workspace, *request.file, request.problem);
  return source_of_problem(workspace, request.problem);
}

// Each macro's head, as NAME or NAME(x), and its value.
KeyValues defines_of(const ParsedCall& call) {
  KeyValues defines;
  for (const CompilerOption& option : call.options) {
    const std::string text = option.value.value_or("");
    const std::size_t equals = text.find('=');
    if (option.name == "-D")
      defines[text.substr(0, equals)] = equals == std::string::npos ? "1" : text.substr(equals + 1);
    if (option.name == "-U") defines.erase(text);
  }
  return defines;
}

// What the build's words say about the sources.
void take_build_options(Request& request, Submission& source) {
  if (source.compile && source.compile->compiler == Compiler::kCpp) {
    const ParsedCall& call = *source.compile;
    for (const char* name : {"-idirafter", "-isystem", "-I"}) {
      const std::vector<fs::path> folders = call.paths_of(name);
      source.include_folders.insert(source.include_folders.begin(), folders.begin(), folders.end());
    }
    request.headers = {
        .quoted = call.paths_of("-iquote"), .forced = call.values_of("-include"), .build_folder = call.folder};
    request.defines = defines_of(call);
    if (call.compiles(source.main)) request.more_sources = call.sources();
    std::erase_if(request.more_sources, [&](const fs::path& file) { return is_same_file(file, source.main); });
  }
  request.headers.searched = source.include_folders;
  if (source.restored) request.headers.root = fs::canonical(source.restored->path());
}

// Our additions are C++.
void refuse_fixed_choices(const Submission& source) {
  std::string values = source.choice.strategy ? "\n  strategy = " + *source.choice.strategy : "";
  for (const auto& [key, value] : source.choice.parameters) values += fmt::format("\n  {} = {}", key, value);
  if (values.empty()) return;
  throw InputError({source.main.filename().native()},
                   "parameters can be fixed only in C++. Write these values into the source as its defaults. Then "
                   "bundle it without them:" +
                       values);
}

// A run's own time limit is not taken over: it may have been a quick one.
KeyValues settings_to_fix(const Submission& source, std::optional<double> time_limit) {
  const SolverSpec& solver = source.choice;
  KeyValues settings = source.problem.rules ? settings_for_judge(source.problem) : KeyValues{};
  if (!time_limit) time_limit = source.problem.config.time_limit;
  if (time_limit) settings[setting::kTimeLimit] = real_to_string(*time_limit);
  if (source.run && source.run->conditions.rng_seed) {
    settings[setting::kRngSeed] = std::to_string(*source.run->conditions.rng_seed);
  }
  if (solver.strategy) settings[setting::kStrategy] = *solver.strategy;
  for (const auto& [key, value] : solver.parameters) settings[setting::of_parameter(key)] = value;
  if (solver.has_bare_parameters) settings.insert(solver.parameters.begin(), solver.parameters.end());
  return settings;
}

}  // namespace

Submission make_submission(const Workspace& workspace, const SubmissionRequest& request) {
  Submission source = choose_source(workspace, request);
  const bool needs_listing = source.solver && (!source.run || request.solver.overrides_defaults());
  const std::vector<SolverChoice> choices = choose_solvers(
      source.problem.config, {{request.solver, source.solver ? source.solver->spec : SolverSpec{},
                               needs_listing ? listing_of(workspace, source.problem, *source.solver) : Listing{}}});
  warn_of_repeated_keys(choices);
  source.choice = choices.front().solver;
  if (source.solver) source.solver->spec = source.choice;
  if (source.library.empty()) source.library = shared_folder() / "solver";
  if (source.problem.rules) source.limits = source.problem.judges_limits();
  source.limits.seconds = request.time_limit.value_or(source.limits.seconds);

  Request bundling{.main = is_built_in(source) ? built_in_main(source.problem.key.name) : read_file(source.main)};
  source.main = is_built_in(source) ? source.library / "main.cpp" : fs::absolute(source.main);
  source.language = source.main.has_extension() ? language_of(source.main) : Language::kCpp;
  if (source.language != Language::kCpp) refuse_fixed_choices(source);
  if (source.restored) bundling.main.name = source.main.filename();
  bundling.folder = source.main.parent_path();
  bundling.settings = settings_to_fix(source, request.time_limit);
  bundling.language = source.language;
  take_build_options(bundling, source);
  source.bundle = make_bundle(bundling, {.folder = source.library,
                                         .licence = read_file(shared_folder() / "LICENSE").content,
                                         .provenance = provenance_of(shared_folder() / "solver"),
                                         .url_setting = workspace.config().library_url});
  source.bundle.sources.insert(fs::weakly_canonical(source.main));
  std::ranges::copy(doubts_about(source), std::back_inserter(source.bundle.warnings));
  return source;
}

void save_submission(const Workspace& workspace, const Submission& submission, const fs::path& file) {
  OwnFiles own = workspace.own_files();
  std::set<fs::path> sources = submission.bundle.sources;
  const auto add = [&](const fs::path& path) { sources.insert(fs::weakly_canonical(workspace.root() / path)); };
  if (submission.solver) {
    const Snapshot& snapshot = *submission.solver->snapshot;
    std::ranges::for_each(snapshot.recipe().compiled, add);
    for (const StoredFile& stored : snapshot.files()) {
      const bool is_earlier_bundle = stored.role == FileRole::kModule && own.is_ours(workspace.root() / stored.path);
      if (stored.is_used_by_solver() && !is_earlier_bundle) add(stored.path);
    }
  }
  if (submission.restored) {
    const FileTree tree{workspace.root(), fs::canonical(submission.restored->path())};
    for (const fs::path& source : submission.bundle.sources) add(tree.origin_of(source));
  }
  for (const auto& [name, config] : workspace.config().problems) {
    if (config.main) add(*config.main);
  }
  if (std::error_code is_pipe; sources.contains(fs::weakly_canonical(fs::absolute(file), is_pipe))) {
    throw InputError({file.native()}, "this is one of the solver's source files. Give another name with --out");
  }
  own.write(file, submission.bundle.code);
}

void mark_bundled_run(const Workspace& workspace, const Submission& submission) {
  if (!submission.solver) return;
  Store store = workspace.open_store();
  const SolverSpec& bundled = submission.choice;
  const auto is_its_run = [&](const Run& run) {
    if (run.solver.strategy != bundled.strategy || run.solver.parameters != bundled.parameters) return false;
    if (submission.run) return run.id == submission.run->id;
    return run.problem.name == submission.problem.key.name && run.solver.command == bundled.command &&
           !run.conditions.has_fresh_seeds && store.has_files_of(run, *submission.solver->snapshot);
  };
  const std::vector<Run> runs = store.runs();
  if (const auto run = std::find_if(runs.rbegin(), runs.rend(), is_its_run); run != runs.rend())
    store.mark_as_bundled(run->id);
}

}  // namespace ahc::bundle
