#include "snapshot/sources.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <deque>
#include <set>
#include <sstream>

#include "support/files.hpp"
#include "support/format.hpp"
#include "support/process.hpp"
#include "support/terminal.hpp"

namespace ahc {
namespace {

// Paths relative to `folder`; a folder's has no slash at its end.
std::set<fs::path> ignored_by_git(const fs::path& folder) {
  if (!find_on_path("git")) return {};
  const Command list{{"git", "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"}, folder};
  std::istringstream listed(capture(list, ErrorStream::kDiscarded).output);
  std::set<fs::path> ignored;
  for (std::string path; std::getline(listed, path, '\0');)
    ignored.insert(path.substr(0, path.find_last_not_of('/') + 1));
  return ignored;
}

bool holds_no_sources(const fs::path& folder) {
  constexpr std::array kNames{"target", "node_modules", "__pycache__", "results"};
  constexpr std::array kMarkers{"CMakeCache.txt", "pyvenv.cfg", "CACHEDIR.TAG", "0000.txt"};
  std::error_code unreadable;
  return std::find(kNames.begin(), kNames.end(), folder.filename().native()) != kNames.end() ||
         std::any_of(kMarkers.begin(), kMarkers.end(),
                     [&](auto name) { return fs::exists(folder / name, unreadable); });
}

bool is_case_file(const fs::path& path) {
  return path.extension() == ".txt" && path.stem().native().find_first_not_of("0123456789") == std::string::npos;
}

// Breadth first, and bounded, because the workspace may be a whole home folder.
std::vector<fs::path> candidate_sources(const fs::path& root) {
  constexpr std::size_t kMostEntries = 5000;
  const std::set<fs::path> ignored = ignored_by_git(root);
  std::vector<fs::path> files;
  std::size_t entries = 0;
  for (std::deque<fs::path> folders(1); !folders.empty() && entries < kMostEntries; folders.pop_front()) {
    std::error_code unreadable;
    for (const fs::directory_entry& entry : fs::directory_iterator(root / folders.front(), unreadable)) {
      const fs::path name = entry.path().filename();
      const fs::path path = folders.front() / name;
      if (name.native().starts_with('.') || is_case_file(name) || ignored.contains(path)) continue;
      ++entries;
      if (entry.is_regular_file(unreadable)) {
        files.push_back(path);
      } else if (entry.is_directory(unreadable) && !entry.is_symlink() && !holds_no_sources(entry.path())) {
        folders.push_back(path);
      }
    }
  }
  return files;
}

std::optional<StoredFile> read_if_source(const fs::path& folder, const fs::path& path, FileRole role) {
  std::error_code gone;
  if (fs::file_size(folder / path, gone) > kLargestSource) return std::nullopt;
  try {
    StoredFile file = read_stored_file(folder / path, role, path, kLargestSource);
    if (file.content.find('\0') == std::string::npos) return file;
  } catch (const InputError&) {
    return std::nullopt;  // unreadable, or removed just now: no reason to stop a batch
  }
  return std::nullopt;
}

// Where a run's file goes in the restored tree; nothing for a compiled program, which is no source.
std::optional<fs::path> restored_path(const StoredFile& file, const SolverSpec& solver) {
  const fs::path path = file.path;
  if (file.role == FileRole::kLibrary) return (solver.is_built_in ? "solver" : "ahc-library") / path;
  if (file.content.find('\0') != std::string::npos) return std::nullopt;
  const bool is_outside_workspace = path.is_absolute() || *path.begin() == "..";
  return is_outside_workspace ? "outside" / ("/" / path).lexically_normal().relative_path() : path;
}

}  // namespace

std::vector<StoredFile> collect_sources(const fs::path& folder, FileRole role) {
  std::vector<StoredFile> sources;
  std::size_t bytes = 0;
  for (const fs::path& path : candidate_sources(folder)) {
    auto file = read_if_source(folder, path, role);
    if (!file) continue;
    bytes += file->content.size();
    if (bytes > kMostSourceBytes) {
      warn(fmt::format("the sources pass {} MiB, so {} and deeper files are not saved with the run",
                       kMostSourceBytes / kMebibyte, path.native()));
      break;
    }
    sources.push_back(std::move(*file));
  }
  return sources;
}

StoredFile read_stored_file(const fs::path& file, FileRole role, const std::string& stored_path, std::size_t limit) {
  return {role, stored_path, access(file.c_str(), X_OK) == 0, read_file(file, limit).content};
}

void write_stored_file(const StoredFile& file, const fs::path& to) {
  write_file(to, file.content);
  if (file.is_executable) fs::permissions(to, fs::perms::owner_exec, fs::perm_options::add);
}

void restore_sources(const FrozenSolver& solver, const fs::path& folder) {
  if (fs::exists(folder) && !fs::is_empty(folder)) {
    throw InputError({folder.native()}, "this is not empty, and restoring overwrites nothing; name a new folder");
  }
  for (const StoredFile& file : *solver.files) {
    if (const auto path = restored_path(file, solver.spec)) write_stored_file(file, folder / *path);
  }
}

}  // namespace ahc
