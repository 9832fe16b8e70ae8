#include "snapshot/workspace_files.hpp"

#include <algorithm>
#include <array>
#include <deque>
#include <functional>
#include <sstream>
#include <unordered_set>

#include "snapshot/file_kinds.hpp"
#include "support/process.hpp"

namespace ahc {
namespace {

// Paths relative to `folder`; a folder's has no slash at its end.
std::unordered_set<std::string> ignored_by_git(const fs::path& folder) {
  if (!find_on_path("git")) return {};
  const Command list{{"git", "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"}, folder};
  std::istringstream listed(capture(list, ErrorStream::kDiscarded).output);
  std::unordered_set<std::string> ignored;
  for (std::string path; std::getline(listed, path, '\0');)
    ignored.insert(path.substr(0, path.find_last_not_of('/') + 1));
  return ignored;
}

bool holds_no_sources(const fs::path& folder) {
  constexpr std::array kNames{"target", "results"};
  constexpr std::array kMarkers{"CMakeCache.txt", "CACHEDIR.TAG", "0000.txt"};
  std::error_code unreadable;
  return std::ranges::count(kNames, folder.filename().native()) > 0 ||
         std::ranges::any_of(kMarkers, [&](auto name) { return fs::exists(folder / name, unreadable); });
}

bool is_case_file(const fs::path& name) {
  return name.extension() == ".txt" && name.stem().native().find_first_not_of("0123456789") == std::string::npos;
}

using PathTest = std::function<bool(const fs::path&)>;

FileListing list_breadth_first(const fs::path& root, const PathTest& is_wanted, const PathTest& is_entered) {
  constexpr std::size_t kMostEntries = 20'000;
  FileListing listing;
  std::deque<fs::path> folders(1);
  for (std::size_t entries = 0; !folders.empty() && entries < kMostEntries; folders.pop_front()) {
    std::vector<ListedFile> files;
    std::error_code unreadable;
    for (const fs::directory_entry& entry : fs::directory_iterator(root / folders.front(), unreadable)) {
      const fs::path name = entry.path().filename();
      fs::path path = folders.front() / name;
      if (name.native().starts_with('.') || is_case_file(name) || !is_wanted(path)) continue;
      if (entry.is_symlink(unreadable) || entry.is_regular_file(unreadable)) {
        files.push_back({std::move(path), entry.is_symlink(unreadable)});
      } else if (entry.is_directory(unreadable) && name != "__pycache__" && !is_environment(entry) &&
                 is_entered(path)) {
        folders.push_back(std::move(path));
      }
    }
    std::ranges::sort(files, {}, [](const ListedFile& file) -> const std::string& { return file.path.native(); });
    entries += 1 + std::min(files.size(), kCrowd);
    for (ListedFile& file : files) listing.files.emplace_back(std::move(file)).folder_size = files.size();
  }
  listing.not_entered.assign(folders.begin(), folders.end());
  return listing;
}

}  // namespace

FileListing list_source_files(const fs::path& folder) {
  const std::unordered_set<std::string> ignored = ignored_by_git(folder);
  return list_breadth_first(
      folder, [&](const fs::path& path) { return !ignored.contains(path); },
      [&](const fs::path& path) { return !holds_no_sources(folder / path); });
}

FileListing list_runnable_files(const fs::path& folder) {
  std::vector<fs::path> targets;
  const auto target_around = [&](const fs::path& path) {
    return std::ranges::find_if(targets, [&](const fs::path& target) { return is_inside(path, target); });
  };
  const auto is_entered = [&](const fs::path& path) {
    if (const auto target = target_around(path); target != targets.end()) return path.parent_path() == *target;
    if (is_cargo_target(folder / path)) targets.push_back(path);
    return path != "results" && path.filename() != "CMakeFiles";
  };
  FileListing listing = list_breadth_first(folder, [](const fs::path&) { return true; }, is_entered);
  for (ListedFile& file : listing.files) file.is_in_cargo_target = target_around(file.path) != targets.end();
  return listing;
}

}  // namespace ahc
