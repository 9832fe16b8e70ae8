#include "workspace/run_sources.hpp"

#include "support/file_kinds.hpp"

namespace ahc {
namespace {

bool is_source_or_data(const StoredFile& file) {
  return !is_machine_code(file.content) && kind_by_name(fs::path(file.path).filename().native()) != FileKind::kCompiled;
}

// It is also saved with a solver whose compiler we did not see, and an older release saved it with every solver.
bool uses_library(const FrozenSolver& solver) {
  const std::vector<StoredFile>& files = solver.snapshot->files();
  const std::string& main = solver.snapshot->recipe().main;
  const auto includes = [](const StoredFile& source, const StoredFile& header) {
    return header.role == FileRole::kLibrary && source.role != FileRole::kLibrary &&
           language_of(source.path) == Language::kCpp && source.content.find(header.path) != std::string::npos;
  };
  return solver.spec.is_built_in || ((main.empty() || language_of(main) == Language::kCpp) &&
                                     std::ranges::find_first_of(files, files, includes) != files.end());
}

// Where a run's file goes in the restored tree.
fs::path restored_path(const fs::path& path, const fs::path& workspace) {
  if (!workspace.empty() && is_inside(path, workspace)) return path.lexically_relative(workspace);
  const bool is_outside_workspace = path.is_absolute() || *path.begin() == "..";
  return is_outside_workspace ? "outside" / ("/" / path).lexically_normal().relative_path() : path;
}

}  // namespace

void restore_sources(const FrozenSolver& solver, const fs::path& folder) {
  if (fs::exists(folder) && !fs::is_empty(folder)) {
    throw InputError({folder.native()},
                     "this folder is not empty, and ahc does not overwrite files. Name a new folder");
  }
  const fs::path workspace = solver.snapshot->recipe().workspace;
  const bool has_library = uses_library(solver);
  for (const StoredFile& file : solver.snapshot->files()) {
    if (file.role == FileRole::kLibrary) {
      if (has_library)
        write_stored_file(file, folder / (solver.spec.is_built_in ? "solver" : "ahc-library") / file.path);
    } else if (file.role != FileRole::kLink && is_source_or_data(file)) {
      write_stored_file(file, folder / restored_path(file.path, workspace));
    }
  }
  for (const StoredFile& link : solver.snapshot->files()) {
    if (link.role != FileRole::kLink) continue;
    const fs::path place = folder / restored_path(link.path, workspace);
    const fs::path target = folder / restored_path(link.content, workspace);
    std::error_code taken;
    if (fs::exists(target, taken)) fs::create_symlink(target.lexically_relative(place.parent_path()), place, taken);
  }
}

fs::path lay_out_sources(const Snapshot& snapshot, const FileTree& tree) {
  const fs::path library = snapshot.recipe().library.empty() ? "/ahc-library" : snapshot.recipe().library;
  for (const StoredFile& file : snapshot.files()) {
    if (file.role == FileRole::kLibrary) write_stored_file(file, tree.place_of(library / file.path));
  }
  tree.write(snapshot.files(), is_source_or_data);
  return tree.place_of(library);
}

ParsedCall call_in_tree(const Recipe& recipe, const FileTree& tree) {
  ParsedCall call(recipe.compile);
  for (CompilerOption& option : call.options) {
    if (!option.value) continue;
    std::error_code no_path;
    const bool is_library = is_same_file(call.folder / *option.value, recipe.library);
    const fs::path place = tree.place_of(is_library ? fs::path(recipe.library) : call.folder / *option.value);
    if (is_library || (option.value->starts_with('/') && fs::exists(place, no_path))) option.value = place;
  }
  call.folder = tree.place_of(call.folder);
  fs::create_directories(call.folder);
  return call;
}

Text built_in_main(const std::string& problem) {
  return {problem, "#include \"" + problem + "/solver.hpp\"\n\nint main() { return ahc::run(ahc::" + problem +
                       "::solver()); }\n"};
}

}  // namespace ahc
