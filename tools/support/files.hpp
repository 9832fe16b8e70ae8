// Whole files in and out, where they lie, and scratch folders.
#pragma once

#include <sys/types.h>

#include <cstddef>
#include <filesystem>
#include <initializer_list>
#include <string_view>

#include "core/text.hpp"

namespace ahc {

namespace fs = std::filesystem;

// Throws InputError, naming the file, if it cannot be read or has more than `limit` bytes.
Text read_file(const fs::path& path, std::size_t limit = kLargestText);

// Makes the folders on the way. Throws InputError, naming the file, if it cannot be written in full.
void write_file(const fs::path& path, std::string_view content);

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

// A new, empty folder that is removed with all in it.
class ScratchFolder {
 public:
  explicit ScratchFolder(const fs::path& parent = fs::temp_directory_path());
  ~ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  const fs::path& path() const { return path_; }

 private:
  fs::path path_;
};

}  // namespace ahc
