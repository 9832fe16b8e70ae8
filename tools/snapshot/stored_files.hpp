// Reads files into a snapshot, and writes them out again.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "store/snapshot.hpp"
#include "support/files.hpp"

namespace ahc {

inline constexpr std::size_t kMostFrozenBytes = 512 * kMebibyte;
inline constexpr std::size_t kLargestSource = kMebibyte;

// Nothing for a file that is too large, unreadable, or removed just now.
std::optional<std::string> content_if_readable(const fs::path& file, std::size_t limit = kMostFrozenBytes);

// As fs::weakly_canonical, for links that need not be on the disk. `target_of` gives an absolute path, or an empty one.
fs::path follow_links(const fs::path& path, const std::function<fs::path(const fs::path&)>& target_of);

// Keeps each file at its real path, with the links that lead to it. A file is read once, so all its roles agree.
// Paths are absolute, or relative to the workspace.
class FileCollector {
 public:
  explicit FileCollector(fs::path workspace) : workspace_(std::move(workspace)) {}

  const fs::path& workspace() const { return workspace_; }
  const std::vector<StoredFile>& files() const { return files_; }
  std::vector<StoredFile> take() { return std::move(files_); }

  // This content is stored for the path, whatever is on the disk by then.
  void pin(const fs::path& path, const std::string& content);

  // Null if it is unreadable or too large.
  const std::string* content_of(const fs::path& path, std::size_t limit = kMostFrozenBytes);

  // A file is there at most twice: as a source, and in one of the roles in which it runs.
  bool has(FileRole role, const fs::path& path) const { return added_.contains(key_of(role, path)); }
  std::size_t runnable_bytes() const { return runnable_bytes_; }

  // False if it cannot be read, or is there already.
  bool add(FileRole role, const fs::path& path);
  void add_links_to(const fs::path& path) { stored_path(path); }
  void add_library_file(const fs::path& library, const fs::path& path);

 private:
  const fs::path& real_path(const fs::path& path) const;
  fs::path stored_path(const fs::path& path);
  std::pair<FileRole, std::string> key_of(FileRole role, const fs::path& path) const;

  fs::path workspace_;
  mutable std::unordered_map<std::string, fs::path> real_paths_;
  std::unordered_map<std::string, std::string> contents_;  // by the real path
  std::set<std::pair<FileRole, std::string>> added_;
  std::vector<StoredFile> files_;
  std::size_t runnable_bytes_ = 0;
};

// The time of a written copy, by which a later change to it shows.
fs::file_time_type long_ago();

// Not for a link.
void write_stored_file(const StoredFile& file, const fs::path& to);

// A file system within `folder`: each file lies at its own absolute path below it.
struct FileTree {
  fs::path workspace;
  fs::path folder = "/";

  fs::path place_of(const fs::path& path) const;  // which is absolute, or relative to the workspace
  fs::path origin_of(const fs::path& place) const { return "/" / place.lexically_relative(folder); }
  void write(const StoredFile& file) const;
};

}  // namespace ahc
