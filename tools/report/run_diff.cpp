#include "report/run_diff.hpp"

#include "snapshot/file_collector.hpp"
#include "support/format.hpp"
#include "support/installation.hpp"
#include "workspace/solvers.hpp"

namespace ahc {
namespace {

constexpr const char* kLibraryFolder = "ahc-library/";

struct Version {
  std::string name;
  std::string settings;
  std::map<std::string, std::string> texts{};  // by path; of a program, its hash
  std::set<std::string> sources{};             // the paths whose changes are shown in full
  Recipe recipe{};
};

// One a line, so that a diff shows those that changed.
std::string settings_lines(const SolverSpec& solver, const KeyValues& problem_settings) {
  std::string lines = solver.is_built_in ? "" : fmt::format("solver = {}\n", solver.command);
  if (solver.strategy) lines += fmt::format("strategy = {}\n", *solver.strategy);
  for (const auto& [key, value] : solver.parameters) lines += fmt::format("param {} = {}\n", key, value);
  for (const auto& [key, value] : problem_settings) lines += fmt::format("set {} = {}\n", key, value);
  return lines;
}

std::string limits_lines(const Conditions& under) {
  std::string lines =
      fmt::format("time limit = {}\nmemory limit = {}\n", under.limits.seconds, under.limits.memory_mib);
  if (under.limits.allowance > 0) lines += fmt::format("time allowance = {}\n", under.limits.allowance);
  if (under.limits.speed != 1) lines += fmt::format("speed = {:.4g}\n", under.limits.speed);
  if (under.work) lines += fmt::format("work = {}\n", *under.work);
  if (under.rng_seed) lines += fmt::format("rng seed = {}\n", *under.rng_seed);
  return lines;
}

void add_texts(Version& version, const Snapshot& snapshot) {
  for (const StoredFile& file : snapshot.files()) {
    // An older release saved scripts that git ignores as `nearby`.
    if (file.role == FileRole::kLink || file.role == FileRole::kNearby) continue;
    if (file.role == FileRole::kLibrary && language_of(file.path) != Language::kCpp) continue;
    const std::string path = file.role == FileRole::kLibrary ? kLibraryFolder + file.path : file.path;
    version.texts[path] = file.is_text() ? file.content : content_hash(file.content);
    if (!file.is_text()) continue;
    // A bundle only repeats the sources.
    const bool is_code = is_source_code(path) && !is_bundle(path);
    if (is_code || file.is_used_by_solver() || path == kConfigFile) version.sources.insert(path);
  }
  version.recipe = snapshot.recipe();
  version.sources.insert(version.recipe.compiled.begin(), version.recipe.compiled.end());
}

Version version_of_run(const Store& store, const Run& run) {
  Version version{run.name, settings_lines(run.solver, run.conditions.settings)};
  add_texts(version, *solver_with_sources(store, run).snapshot);
  return version;
}

// Today's files that a snapshot would save, and those that `earlier` had to save.
Snapshot files_of_working_copy(const FrozenSolver& earlier, const fs::path& workspace) {
  FileCollector files(workspace);
  const Recipe& recipe = earlier.snapshot->recipe();
  for (const StoredFile& file : earlier.snapshot->files()) {
    const bool is_named = file.role == FileRole::kFrozen || file.path == recipe.main || file.path == kConfigFile;
    if (file.role == FileRole::kLibrary) {
      files.add(file.role, shared_folder() / "solver" / file.path);
    } else if (is_named || std::ranges::count(recipe.compiled, file.path) > 0 ||
               (file.is_used_by_solver() && !file.is_text())) {
      files.add(file.role, file.path);
    }
  }
  if (!earlier.spec.is_built_in)
    files.add_workspace(survey(workspace), {earlier.command(), workspace}, /*adds_programs=*/false);
  return {{}, files.take()};
}

Version working_copy(const Workspace& workspace, const Store& store, const Run& run) {
  const ProblemConfig config = workspace.config_of(run.problem.name);
  SolverSpec solver{.command = config.solver.value_or(run.solver.command),
                    .is_built_in = run.solver.is_built_in && !config.solver,
                    .strategy = config.strategy,
                    .parameters = config.parameters};
  Version version{"working-copy", settings_lines(solver, config.settings)};
  add_texts(version, files_of_working_copy(store.solver_of(run), workspace.root()));
  version.recipe.main = config.main.value_or("");
  return version;
}

// The file of --main stands in for the other solver's main file. Its run did not save the other ideas,
// so those are only named.
void match_main_files(Version& idea, Version& other) {
  const std::string& main = other.recipe.main;
  if (!main.empty() && main != idea.recipe.main) {
    idea.texts[main] = std::exchange(idea.texts[idea.recipe.main], other.texts[idea.recipe.main]);
    idea.recipe.main = main;
  }
  std::erase_if(other.sources, [&](const std::string& path) {
    return (path.ends_with(".cpp") || path.ends_with(".rs")) && !idea.texts.contains(path) &&
           std::ranges::count(other.recipe.compiled, path) == 0;
  });
}

}  // namespace

std::string run_diff(const Workspace& workspace, const Store& store, const Run& earlier,
                     const std::optional<Run>& later) {
  Version before = version_of_run(store, earlier);
  Version after = later ? version_of_run(store, *later) : working_copy(workspace, store, earlier);
  if (later) {
    before.settings += limits_lines(earlier.conditions);
    after.settings += limits_lines(later->conditions);
  }
  if (!earlier.solver.main.empty()) match_main_files(before, after);
  if (later && !later->solver.main.empty()) match_main_files(after, before);
  // A solver that does not use the library is saved without it.
  const auto is_in_library = [](const auto& file) { return file.first.starts_with(kLibraryFolder); };
  if (std::ranges::none_of(before.texts, is_in_library)) std::erase_if(after.texts, is_in_library);
  if (std::ranges::none_of(after.texts, is_in_library)) std::erase_if(before.texts, is_in_library);
  const ScratchFolder scratch;
  const auto diff_of = [&](const std::string& path, const std::string& old_text, const std::string& new_text) {
    if (old_text == new_text) return std::string();
    write_file(scratch.path() / "old", old_text);
    write_file(scratch.path() / "new", new_text);
    const Captured made = capture(
        {{"diff", "-u", "-L", before.name + "/" + path, "-L", after.name + "/" + path, "old", "new"}, scratch.path()});
    if (made.status > 1) throw std::runtime_error(fmt::format("diff ended with status {}", made.status));
    return made.output;
  };
  std::string text = diff_of("(settings)", before.settings, after.settings);
  for (const auto& [path, content] : after.texts) before.texts.try_emplace(path);
  std::vector<std::string> others;
  for (const auto& [path, content] : before.texts) {
    if (before.sources.contains(path) || after.sources.contains(path)) {
      text += diff_of(path, content, after.texts[path]);
    } else if (content != after.texts[path]) {
      others.push_back(path);
    }
  }
  return others.empty() ? text : text + fmt::format("Other files that differ: {}\n", fmt::join(others, ", "));
}

}  // namespace ahc
