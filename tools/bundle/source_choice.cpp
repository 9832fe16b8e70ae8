// Which sources a problem, a file or a run stands for.

#include "bundle/submission.hpp"
#include "stats/number_text.hpp"
#include "support/format.hpp"
#include "support/installation.hpp"
#include "workspace/run_finder.hpp"
#include "workspace/run_sources.hpp"
#include "workspace/solvers.hpp"

namespace ahc::bundle {
namespace {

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
Recipe recipe_of(const Workspace& workspace, const Submission& chosen) {
  Recipe recipe = chosen.solver ? chosen.solver->snapshot->recipe() : Recipe{};
  if (const auto& build = chosen.problem.config.build; recipe.workspace.empty() && build) {
    recipe.compile = planned_call(*build, workspace.build_site(chosen.problem)).value_or(CompilerCall{});
  }
  if (recipe.workspace.empty()) recipe.workspace = workspace.root();
  return recipe;
}

bool is_built_in(const Submission& chosen) { return chosen.solver && chosen.solver->spec.is_built_in; }

Submission source_of_problem(const Workspace& workspace, const ProblemRequest& request) {
  Submission chosen{.problem = workspace.problem(request)};
  chosen.solver = solver_if_built(workspace, chosen.problem);
  if (is_built_in(chosen)) return chosen;
  const Recipe recipe = recipe_of(workspace, chosen);
  chosen.sources.file = workspace.root() / main_file_of(recipe, chosen.problem);
  if (!recipe.compile.words.empty()) chosen.sources.compile.emplace(recipe.compile);
  chosen.sources.include_folders = workspace.build_site(chosen.problem).include_folders();
  return chosen;
}

Submission source_of_command(const Workspace& workspace, const SubmissionRequest& request) {
  Submission chosen{.problem = workspace.problem(request.problem)};
  const SolverRequest plain{.command = request.solver.command, .main = request.solver.main};
  chosen.solver = prepare_solvers(workspace, chosen.problem, {plain}, SolverUse::kOneCase).front().frozen;
  const Recipe& recipe = chosen.solver->snapshot->recipe();
  if (!request.file && recipe.main.empty()) throw UsageError("use --main to name the source file of that command");
  chosen.sources.file = request.file.value_or(workspace.root() / recipe.main);
  if (!recipe.compile.words.empty()) chosen.sources.compile.emplace(recipe.compile);
  chosen.sources.include_folders = workspace.build_site(chosen.problem).include_folders();
  return chosen;
}

// The main file of a problem in ahc.toml gets that problem's settings, however it is named.
Submission source_of_file(const Workspace& workspace, const fs::path& file, const ProblemRequest& request) {
  Submission chosen;
  chosen.sources.file = file;
  for (const auto& [name, config] : workspace.config().problems) {
    const BuildSite site = workspace.build_site({.config = config});
    const auto call = config.build && !config.main ? planned_call(*config.build, site) : std::nullopt;
    if (call ? ParsedCall(*call).compiles(file) : config.main && is_same_file(workspace.root() / *config.main, file)) {
      return source_of_problem(workspace, {name, request.settings, request.may_build_solver});
    }
    std::ranges::copy(site.include_folders(), std::back_inserter(chosen.sources.include_folders));
  }
  if (request.settings.empty()) return chosen;
  throw UsageError("--set needs a problem, but " + quote(file.native()) + " is not the main file of any problem");
}

std::string rivals_text(const Title& title) {
  constexpr std::size_t kMostNamed = 10;
  std::vector<Run> rivals = mapped(title.rivals, &RunScores::run);
  if (rivals.empty()) return "";
  std::ranges::sort(rivals, {}, &Run::id);
  const std::vector<std::string> names = names_of_runs(rivals);
  rivals.erase(rivals.begin(), rivals.end() - static_cast<std::ptrdiff_t>(std::min(kMostNamed, rivals.size())));
  return fmt::format("{} may be better than {}. To find out, run: {}", latest_names_text(names), title.holder->name,
                     settling_command(rivals, *title.holder, title.options));
}

// What the user should know before submitting `best`. Throws InputError if that was imported.
std::string doubt_about_best(const Store& store, const History& history, const Run& best) {
  say_runs_of_other_tools(store, history);
  if (!best.is_imported()) return rivals_text(history.title_with_rivals());
  const std::optional<Run> own = history.title_without(filtered(store.runs(), &Run::is_imported)).holder;
  throw InputError(fmt::format("the best run, {}, was imported, so it has no sources{}", quote(best.name),
                               own && !own->is_imported() ? ". The best of the others is " + quote(own->name) : ""));
}

Submission source_of_run(const Workspace& workspace, const SubmissionRequest& request) {
  const Store store = workspace.open_store();
  const Run run = find_run(workspace, store, *request.solver.run);
  if (const std::string name = request.problem.name.value_or(run.problem.name); name != run.problem.name)
    throw InputError(fmt::format("{} is a run of {}, not of {}", quote(run.name), run.problem.name, name));
  const std::string rivals =
      request.solver.run == "best" ? doubt_about_best(store, history_of(workspace, store, run), run) : "";
  KeyValues settings = request.problem.settings;
  settings.insert(run.conditions.settings.begin(), run.conditions.settings.end());
  Submission chosen{.problem = workspace.problem_with_only(run.problem.name, settings),
                    .run = run,
                    .scores = store.score_sheet(run),
                    .solver = solver_with_sources(store, run),
                    .restored = std::make_unique<ScratchFolder>()};
  chosen.rivals = rivals;
  chosen.solver->spec.runs_in_private_copy = true;
  const Recipe recipe = recipe_of(workspace, chosen);
  const FileTree tree{recipe.workspace, chosen.restored->path()};
  chosen.sources.root = fs::canonical(tree.folder);
  chosen.sources.saved_at += std::chrono::seconds(run.created + 1);  // it was rounded down
  chosen.library = lay_out_sources(*chosen.solver->snapshot, tree);
  if (run.solver.is_built_in) return chosen;
  if (!request.file && recipe.main.empty() && run.solver.command != chosen.problem.config.solver) {
    throw InputError(fmt::format("{} ran {}. Use --main to name the source file of that program", quote(run.name),
                                 quote(run.solver.command)));
  }
  const fs::path named = request.file ? *request.file : main_file_of(recipe, chosen.problem);
  chosen.sources.file = tree.place_of(named);
  if (!fs::exists(chosen.sources.file))
    throw InputError({named.native()}, "this was not saved with " + quote(run.name));
  if (!recipe.compile.words.empty()) chosen.sources.compile = call_in_tree(recipe, tree);
  for (const fs::path& folder : workspace.build_site(chosen.problem).include_folders())
    chosen.sources.include_folders.push_back(tree.place_of(folder));
  return chosen;
}

Submission source_of(const Workspace& workspace, const SubmissionRequest& request) {
  if (request.solver.run) return source_of_run(workspace, request);
  if (request.solver.command || request.solver.main) return source_of_command(workspace, request);
  if (request.file) return source_of_file(workspace, *request.file, request.problem);
  return source_of_problem(workspace, request.problem);
}

}  // namespace

Submission choose_sources(const Workspace& workspace, const SubmissionRequest& request) {
  Submission chosen = source_of(workspace, request);
  if (chosen.library.empty()) chosen.library = shared_folder() / "solver";
  Sources& sources = chosen.sources;
  sources.main = is_built_in(chosen) ? built_in_main(chosen.problem.key.name) : read_file(sources.file);
  sources.file = is_built_in(chosen) ? chosen.library / "main.cpp" : fs::absolute(sources.file);
  if (chosen.restored) sources.main.name = sources.file.filename();
  sources.workspace = workspace.root();
  if (chosen.solver) sources.command = chosen.solver->spec.command;
  if (!sources.has_cpp_call()) return chosen;
  for (const char* option : {"-idirafter", "-isystem", "-I"}) {
    const std::vector<fs::path> folders = sources.compile->paths_of(option);
    sources.include_folders.insert(sources.include_folders.begin(), folders.begin(), folders.end());
  }
  return chosen;
}

}  // namespace ahc::bundle
