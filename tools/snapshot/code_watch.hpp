// Notices a change to the code that a solver may depend on, quickly enough to ask after every case.
#pragma once

#include "snapshot/survey.hpp"
#include "store/snapshot.hpp"
#include "support/solver_command.hpp"

namespace ahc {

class CodeWatch {
 public:
  CodeWatch(const Recipe& recipe, const fs::path& workspace, const std::vector<Entry>& entries)
      : recipe_(recipe), runtime_(recipe.command, workspace), root_(workspace / "") {
    for (const Entry& entry : entries) {
      if (entry.type == Entry::Type::kFolder) folders_[entry.path] = entry.stamp;
      if (is_watched(entry.path, entry.kind)) files_[entry.path] = entry.stamp;
    }
    for (const std::string& path : recipe.more_code) {
      for (const fs::path& file : files_below(workspace, path)) files_[file] = change_stamp_of(workspace / file);
    }
    files_.erase(recipe.built_program);
  }

  // Ask after the watch has begun, so that no change can fall between the two.
  std::string hash() const {
    std::string hashes;
    for (std::error_code no_link; const auto& [path, stamp] : files_)
      hashes += path + hash_of_file(root_ + path) + fs::read_symlink(root_ + path, no_link).native();
    return content_hash(hashes);
  }

  // A file that was changed and changed back counts too, since a case may have read it.
  std::optional<std::string> changed_file() {
    const auto has_changed = [&](const auto& file) { return change_stamp_of(root_ + file.first) != file.second; };
    if (const auto file = std::ranges::find_if(files_, has_changed); file != files_.end()) return file->first;
    std::map<std::string, std::string> changed;
    std::ranges::copy_if(folders_, std::inserter(changed, changed.end()), has_changed);
    // A new module may hide another one. Any other new file may be the solver's own output.
    for (const auto& [folder, stamp] : changed) {
      folders_.erase(folder);
      for (const Entry& entry :
           survey(root_, folder, [&](const std::string& path) { return folders_.contains(path); })) {
        if (entry.type == Entry::Type::kFolder) folders_[entry.path] = entry.stamp;
        const bool is_module = is_code(entry.kind) && runtime_.may_import(entry.path);
        if (is_watched(entry.path, is_module ? entry.kind : FileKind::kData) && !files_.contains(entry.path))
          return entry.path;
      }
    }
    return std::nullopt;
  }

 private:
  // Beside a program that runs from its copy, other programs are only other builds.
  bool is_watched(const std::string& path, FileKind kind) const {
    const auto holds_it = [&](const std::string& folder) {
      return path.starts_with(folder) && path[folder.size()] == '/';
    };
    if (!is_code(kind)) return std::ranges::any_of(recipe_.more_code, holds_it) && fs::is_regular_file(root_ + path);
    return recipe_.built_program.empty() || kind != FileKind::kCompiled ? runtime_.may_depend_on(path)
                                                                        : runtime_.may_load(path);
  }

  const Recipe& recipe_;
  Runtime runtime_;
  std::string root_;
  std::map<std::string, std::string> files_;    // stamps, by the path relative to the workspace
  std::map<std::string, std::string> folders_;  // a folder's changes when it gets a file
};

}  // namespace ahc
