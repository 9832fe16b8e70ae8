#include "snapshot/sources.hpp"

#include <algorithm>
#include <array>

#include "snapshot/file_kinds.hpp"
#include "snapshot/workspace_files.hpp"
#include "support/format.hpp"
#include "support/installation.hpp"
#include "support/terminal.hpp"

namespace ahc {
namespace {

constexpr std::size_t kMostSourceBytes = 8 * kMebibyte;
constexpr std::size_t kMostSources = 5000;

class TextSaver {
 public:
  explicit TextSaver(FileCollector& files) : files_(files) {}

  // Code comes first, and folders of logs last.
  void save(const FileListing& listing) {
    std::array<std::vector<const ListedFile*>, 3> turns;
    for (const ListedFile& file : listing.files) {
      turns.at(is_source_code(file.path) ? 0 : 1 + (file.folder_size > kCrowd)).push_back(&file);
    }
    for (const std::vector<const ListedFile*>& turn : turns) {
      for (const ListedFile* file : turn) save(*file, &turn == &turns.back());
    }
    for (const fs::path& folder : listing.not_entered) leave_out(folder / "");
    if (left_out_.empty()) return;
    constexpr std::size_t kMostNames = 3;
    const std::size_t shown = std::min(left_out_.size(), kMostNames);
    warn(
        fmt::format("not saved with the run: {}{}. For files that the build does not read, the limits are {} files, {} "
                    "MiB in total and {} MiB for each file. To skip a file without this message, add it to .gitignore",
                    fmt::join(left_out_.begin(), left_out_.begin() + static_cast<std::ptrdiff_t>(shown), ", "),
                    shown < left_out_.size() ? fmt::format(" and {} more", left_out_.size() - shown) : "", kMostSources,
                    kMostSourceBytes / kMebibyte, kLargestSource / kMebibyte));
  }

 private:
  void save(const ListedFile& file, bool is_in_crowd) {
    if (is_in_crowd && file.folder_size > kMostSources) return leave_out(file.path.parent_path() / "*");
    if (file.is_link) files_.add_links_to(file.path);
    const fs::path real = files_.workspace() / file.path;
    if (!starts_as_text(real)) return;
    const std::string* const content = count_ < kMostSources ? files_.content_of(file.path, kLargestSource) : nullptr;
    if (content != nullptr && content->find('\0') != std::string::npos) return;
    if (content == nullptr || bytes_ + content->size() > kMostSourceBytes) {
      if (!files_.has(FileRole::kSource, file.path)) leave_out(is_in_crowd ? file.path.parent_path() / "*" : file.path);
    } else if (files_.add(FileRole::kSource, file.path)) {
      bytes_ += content->size();
      ++count_;
    }
  }

  void leave_out(const fs::path& path) {
    if (left_out_.empty() || left_out_.back() != path.native()) left_out_.push_back(path);
  }

  FileCollector& files_;
  std::size_t bytes_ = 0;
  std::size_t count_ = 0;
  std::vector<std::string> left_out_;
};

// Where a run's file goes in the restored tree.
fs::path restored_path(const fs::path& path, const fs::path& workspace) {
  if (!workspace.empty() && is_inside(path, workspace)) return path.lexically_relative(workspace);
  const bool is_outside_workspace = path.is_absolute() || *path.begin() == "..";
  return is_outside_workspace ? "outside" / ("/" / path).lexically_normal().relative_path() : path;
}

}  // namespace

void add_built_sources(FileCollector& files, const SolverBuild& build) {
  for (const auto& [path, content] : build.watched()) files.pin(path, content);
  const fs::path library = fs::canonical(shared_folder() / "solver");
  for (const Compilation& made : build.compilations()) {
    for (const auto& [source, content] : made.sources) {
      files.pin(source, content);
      if (const fs::path real = fs::weakly_canonical(source); is_inside(real, library)) {
        files.add_library_file(library, real.lexically_relative(library));
      } else {
        const bool is_own = is_inside(fs::path(source).lexically_normal(), files.workspace());
        files.add(FileRole::kSource,
                  is_own ? fs::path(source).lexically_relative(files.workspace()) : fs::path(source));
      }
    }
  }
}

void add_headers_in(FileCollector& files, const fs::path& folder) {
  for (const ListedFile& file : list_source_files(folder).files) {
    if (language_of(file.path) == Language::kCpp) files.add(FileRole::kSource, folder / file.path);
  }
}

void add_other_sources(FileCollector& files) {
  const fs::path library = fs::canonical(shared_folder() / "solver");
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(library)) {
    if (entry.is_regular_file()) files.add_library_file(library, entry.path().lexically_relative(library));
  }
  TextSaver(files).save(list_source_files(files.workspace()));
}

void restore_sources(const FrozenSolver& solver, const fs::path& folder) {
  if (fs::exists(folder) && !fs::is_empty(folder)) {
    throw InputError({folder.native()},
                     "this folder is not empty, and ahc does not overwrite files. Name a new folder");
  }
  const fs::path workspace = solver.snapshot->recipe().workspace;
  for (const StoredFile& file : solver.snapshot->files()) {
    if (file.role == FileRole::kLibrary) {
      write_stored_file(file, folder / (solver.spec.is_built_in ? "solver" : "ahc-library") / file.path);
    } else if (file.role != FileRole::kLink && file.is_text()) {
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
    if (file.role == FileRole::kLibrary) {
      write_stored_file(file, tree.place_of(library / file.path));
    } else if (file.role == FileRole::kSource || (file.role != FileRole::kLink && file.is_text())) {
      tree.write(file);
    }
  }
  for (const StoredFile& file : snapshot.files()) {
    if (file.role == FileRole::kLink) tree.write(file);
  }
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

}  // namespace ahc
