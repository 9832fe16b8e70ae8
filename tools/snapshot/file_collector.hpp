// Reads files into a snapshot. Each is kept at its real path, with the links that lead to it, and in the first role
// that it gets. Paths are absolute, or relative to the workspace.
#pragma once

#include "snapshot/survey.hpp"
#include "store/snapshot.hpp"
#include "support/solver_command.hpp"

namespace ahc {

class FileCollector {
 public:
  explicit FileCollector(fs::path workspace) : workspace_(std::move(workspace)) {}

  const std::vector<StoredFile>& files() const { return files_; }
  std::vector<StoredFile> take() { return std::move(files_); }

  // Without `content`, it is read, and skipped if that fails. Returns the path under which it is kept.
  std::string add(FileRole role, const fs::path& path, std::optional<std::string> content = {});

  // Also folders, with all in them. Throws InputError if one is missing, or if they pass the limit.
  void add_named(FileRole role, const std::vector<fs::path>& paths);

  // Compiled code, and the sources, data and links that are not private. Past a limit, it leaves out the largest files
  // and says so.
  void add_workspace(const std::vector<Entry>& entries, const Runtime& runtime, bool adds_programs);
  std::set<std::string> left_out_of(const std::vector<Entry>& entries) const;  // as in a Recipe

 private:
  fs::path add_links_to(const fs::path& path);

  fs::path workspace_;
  std::set<std::pair<bool, fs::path>> added_;  // whether it is the library's, and the real path
  std::vector<StoredFile> files_;
};

}  // namespace ahc
