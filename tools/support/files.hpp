// Whole files in and out, where they lie, and scratch folders.
#pragma once

#include <sys/types.h>

#include <boost/core/noncopyable.hpp>
#include <filesystem>
#include <optional>
#include <vector>

#include "core/text.hpp"

namespace ahc {

namespace fs = std::filesystem;

inline constexpr std::size_t kLargestSavedFile = 512 * kMebibyte;

// Throws InputError, naming the file, if it cannot be read or has more than `limit` bytes.
Text read_file(const fs::path& path, std::size_t limit = kLargestText);

// Nothing for a file that is too large, unreadable, or removed just now.
std::optional<std::string> content_if_readable(const fs::path& file, std::size_t limit = kLargestSavedFile);

// Makes the folders on the way. Throws InputError, naming the file, if it cannot be written in full.
void write_file(const fs::path& path, std::string_view content);

// Whether a folder on the way from `base` to `file`, or the file itself, is hidden or for its owner alone.
bool is_behind_private_folder(const fs::path& file, const fs::path& base);

// Takes all rights to a file or folder from the group and from other users, if it is ours to change.
void keep_from_others(const fs::path& path);

// The file `path`, or the files below the folder `path`, other than .git and Python's caches. It may be relative to
// `base`, and so are they then.
std::vector<fs::path> files_below(const fs::path& base, const fs::path& path);

struct FolderEntry {
  std::string name;
  bool is_known_as_regular;  // not every file system tells
};

// In no order; empty if it cannot be read. Several times faster than fs::directory_iterator.
std::vector<FolderEntry> list_folder(const fs::path& folder);

// `folder`, or the nearest folder above it that holds `name`. Empty if there is none.
fs::path nearest_folder_with(const fs::path& name, const fs::path& folder);

// Removes all that is in it, apart from the entries named `kept`.
void empty_folder(const fs::path& folder, std::initializer_list<std::string_view> kept);

bool is_executable(const fs::path& file);  // a regular file that this user may run
bool is_inside(const fs::path& path, const fs::path& folder);
bool is_same_file(const fs::path& first, const fs::path& second);  // false if one is missing

// 0 if there is no such file. A signal handler may call it.
ino_t inode_of(const fs::path& file);

// An interpreter or a library, whose update changes neither a solver nor a contest. It goes by where the file really
// is: a virtual environment's python is a link to the system's.
bool is_system_file(const fs::path& file, const fs::path& workspace);

bool is_environment(const fs::path& folder);  // of Python, conda or Node
bool is_in_environment(const fs::path& file, const fs::path& workspace);

// A header or a source of the compiler's or the system's own.
bool is_toolchain_file(const fs::path& file, const fs::path& workspace);

// A new, empty folder that is removed with all in it.
class ScratchFolder : boost::noncopyable {
 public:
  explicit ScratchFolder(const fs::path& parent = fs::temp_directory_path());
  ~ScratchFolder();

  const fs::path& path() const { return path_; }

 private:
  fs::path path_;
};

}  // namespace ahc
