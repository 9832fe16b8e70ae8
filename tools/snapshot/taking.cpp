#include "snapshot/taking.hpp"

#include "build/cargo_run.hpp"
#include "build/main_call.hpp"
#include "snapshot/code_watch.hpp"
#include "snapshot/file_collector.hpp"
#include "support/installation.hpp"
#include "support/shell.hpp"
#include "support/terminal.hpp"

namespace ahc {
namespace {

// Only of one call of a C++ compiler or rustc do we know beforehand what it makes.
bool needs_the_build(const std::string& command, const ProblemConfig& config, const BuildSite& site) {
  const Runtime runtime(command, site.workspace);
  const std::optional<CompilerCall> call = planned_call(*config.build, site);
  const bool is_known = call && ParsedCall(*call).compiler != Compiler::kCargo;
  if (runtime.needs_compiler() && !is_known) return true;
  if (!runtime.needs_compiler() && !runtime.endings.empty() &&
      runtime.endings == Runtime(config.solver.value_or(""), site.workspace).endings)
    return true;
  std::vector<fs::path> named = paths_in_command(command, site.workspace);
  for (const std::string& path : config.freeze) named.push_back((site.workspace / path).lexically_normal());
  const auto is_used = [&](const fs::path& product) {
    const auto leads_to_it = [&](const auto& path) { return is_inside(product, path) || is_same_file(product, path); };
    return std::ranges::any_of(named, leads_to_it) ||
           (runtime.is_shell() && fs::exists(product) && is_code(kind_of(product)));
  };
  return is_known ? is_used(ParsedCall(*call).output())
                  : std::ranges::any_of(paths_in_command(config.solver.value_or(""), site.workspace), is_used);
}

KeyValues sources_in(const fs::path& folder) {
  KeyValues sources;
  for (const Entry& entry : fs::is_directory(folder) ? survey(folder) : std::vector<Entry>()) {
    if (entry.kind != FileKind::kSource || entry.type != Entry::Type::kFile || entry.is_private) continue;
    const fs::path file = (folder / entry.path).lexically_normal();
    if (auto content = content_if_readable(file, kMebibyte)) sources[file] = std::move(*content);
  }
  return sources;
}

struct SnapshotTaker {
  const SnapshotRequest& request;
  const ProblemConfig& config = request.config;
  const fs::path& workspace = request.site.workspace;
  const fs::path library = fs::canonical(shared_folder() / "solver");
  SolverSpec spec = request.solver;
  Recipe recipe{.workspace = workspace, .library = shared_folder() / "solver", .command = spec.command};
  SolverBuild build{request.site};
  FileCollector files{workspace};

  FrozenSolver take() {
    run_builds();
    spec.program = program_of(recipe.command, workspace).value_or("");
    spec.program_hash = hash_of_file(spec.program);
    if (spec.is_built_in) {
      files.add_named(FileRole::kFrozen, {spec.program});
      files.add(FileRole::kSource, kConfigFile);
    } else {
      add_own_solver();
    }
    if (request.is_for_many_cases) add_unread_headers();
    return {spec, std::make_shared<const Snapshot>(recipe, files.take())};
  }

  void run_builds() {
    const auto read_sources = [&] { return sources_in(workspace); };
    if (config.build &&
        (spec.is_built_in || spec.command == config.solver || needs_the_build(spec.command, config, request.site))) {
      recipe.build = *config.build;
      build.run({recipe.build, read_sources, paths_in_command(config.solver.value_or(""), workspace)});
    }
    if (const auto cargo = find_cargo_run(spec.command)) {
      const std::size_t earlier = build.compilations().size();
      build.run({cargo->build, read_sources});
      recipe.build += (recipe.build.empty() ? "" : "\n") + cargo->build;
      recipe.command = cargo->with_program(std::span(build.compilations()).subspan(earlier), workspace);
    }
    recipe.doubt = build.doubt();
  }

  // The code is hashed before it is read, so an edit in between shows when the solver is to run.
  void add_own_solver() {
    const Runtime runtime(recipe.command, workspace);
    note_code_of(runtime);
    const bool is_one_program = !recipe.built_program.empty();
    std::vector<Entry> entries;
    if (request.is_for_many_cases || !is_one_program) entries = survey(workspace);
    if (runtime.is_shell())
      std::ranges::copy(mark_sourced_files(workspace, runtime.named_code, entries),
                        std::back_inserter(recipe.more_code));
    if (request.is_for_many_cases) recipe.code_hash = CodeWatch(recipe, workspace, entries).hash();
    if (!request.is_for_many_cases)
      std::erase_if(entries, [&](const Entry& entry) { return !is_code(entry.kind) || !runtime.may_load(entry.path); });
    files.add_named(FileRole::kFrozen, files_named_by(spec.command, workspace));
    files.add_named(FileRole::kFrozen, {config.freeze.begin(), config.freeze.end()});
    files.add_named(FileRole::kModule, files_named_by(recipe.command, workspace));
    add_compilations(is_one_program);
    for (const auto& [source, content] : build.watched()) {
      if (!runtime.may_load(source)) files.add(FileRole::kSource, in_workspace(source), content);
    }
    // Other main files are other solvers. There may be thousands, and an edit of one is no change to this one.
    if (is_one_program && !spec.main.empty())
      std::erase_if(entries,
                    [](const Entry& entry) { return entry.path.ends_with(".cpp") || entry.path.ends_with(".rs"); });
    files.add_workspace(entries, runtime, !is_one_program);
    find_main();
    note_left_out(entries);
    for (const Entry& entry : entries) {
      if (entry.path.ends_with(".py")) forget_stale_bytecode(workspace / entry.path);
    }
  }

  void add_compilations(bool is_one_program) {
    for (const Compilation& made : build.compilations()) {
      if (!is_one_program && !ParsedCall(made.call).has("-c")) files.add(FileRole::kModule, in_workspace(made.output));
      for (const auto& [source, content] : made.sources) {
        const bool is_library = is_inside(fs::weakly_canonical(source), library);
        const std::string kept = is_library ? files.add(FileRole::kLibrary, source, content)
                                            : files.add(FileRole::kSource, in_workspace(source), content);
        if (!is_library && std::ranges::count(recipe.compiled, kept) == 0) recipe.compiled.push_back(kept);
      }
    }
  }

  void note_left_out(const std::vector<Entry>& entries) {
    recipe.left_out = files.left_out_of(entries);
    if (request.is_for_many_cases) {
      for (const Entry& package : installed_packages(workspace, recipe, entries))
        recipe.left_out.insert({package.key(), package.key_of_path()});
    }
  }

  fs::path in_workspace(const fs::path& path) const {
    return is_inside(path.lexically_normal(), workspace) ? path.lexically_relative(workspace) : path;
  }

  void note_code_of(const Runtime& runtime) {
    for (const fs::path& path : runtime.named_code)
      recipe.more_code.push_back(fs::relative(workspace / path, workspace));
    const std::vector<ShellWord> programs = programs_in(recipe.command);
    const fs::path first = recipe.more_code.empty() ? "" : workspace / runtime.named_code.front();
    if (programs.size() == 1 && first.filename() == fs::path(programs.front().text).filename() &&
        kind_of(first) == FileKind::kCompiled && solver_compilation(build.compilations(), {first}, ""))
      recipe.built_program = recipe.more_code.front();
    for (const std::string& path : config.freeze) recipe.more_code.push_back(fs::relative(workspace / path, workspace));
  }

  void find_main() {
    std::vector<fs::path> programs;
    for (const StoredFile& file : files.files()) {
      if (file.is_used_by_solver() && is_machine_code(file.content)) programs.push_back(workspace / file.path);
    }
    if (spec.command == config.solver && config.main) files.add(FileRole::kSource, recipe.main = *config.main);
    const std::optional<Compilation> made = solver_compilation(build.compilations(), programs, workspace / recipe.main);
    if (made) recipe.compile = made->call;
    if (recipe.main.empty() && made && !made->main.empty())
      recipe.main = fs::path(made->main).lexically_normal().lexically_proximate(workspace);
    if (recipe.main.empty() && !made) recipe.main = script_in_command(recipe.command + "\n" + recipe.build, workspace);
    const auto is_older = [&](const fs::path& program) {
      std::error_code missing;
      return fs::last_write_time(program, missing) < fs::last_write_time(workspace / recipe.main, missing);
    };
    if (!recipe.build.empty() || language_of(recipe.main) == Language::kOther ||
        std::ranges::none_of(programs, is_older))
      return;
    recipe.doubt = recipe.main + " is newer than the program, and ahc.toml has no `build`";
    if (request.is_for_many_cases) warn(recipe.doubt);
  }

  // --debug may reach more of the library. C++ whose compiler we did not see may have read any header.
  void add_unread_headers() {
    const bool is_unseen =
        recipe.compile.words.empty() && (recipe.main.empty() || language_of(recipe.main) == Language::kCpp);
    if (!is_unseen && std::ranges::count(files.files(), FileRole::kLibrary, &StoredFile::role) == 0) return;
    for (const fs::path& file : files_below(library, library)) {
      if (language_of(file) == Language::kCpp) files.add(FileRole::kLibrary, file);
    }
    for (const fs::path& folder : is_unseen ? request.site.include_folders() : std::vector<fs::path>()) {
      for (const auto& [source, content] : sources_in(folder)) files.add(FileRole::kSource, source, content);
    }
  }
};

}  // namespace

FrozenSolver take_snapshot(const SnapshotRequest& request) { return SnapshotTaker{request}.take(); }

}  // namespace ahc
