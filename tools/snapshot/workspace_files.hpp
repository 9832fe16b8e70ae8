// Lists the files of a workspace that a snapshot may save. It only reads: git's index is never touched.
#pragma once

#include <cstddef>
#include <vector>

#include "support/files.hpp"

namespace ahc {

// A folder with more entries than this holds logs or data.
inline constexpr std::size_t kCrowd = 1000;

struct ListedFile {
  fs::path path;  // relative to the folder that was listed
  bool is_link = false;
  std::size_t folder_size = 0;  // the number of entries beside it
  bool is_in_cargo_target = false;
};

struct FileListing {
  std::vector<ListedFile> files;      // the shallowest first
  std::vector<fs::path> not_entered;  // folders past the limit on entries, since a workspace may be a home folder
};

// Leaves out what git ignores, hidden files, the folders of builds, environments and results, and cases such as
// 0000.txt.
FileListing list_source_files(const fs::path& folder);

// Also lists what builds made, whether git ignores it or not. Of a Cargo target/, only the finished programs.
FileListing list_runnable_files(const fs::path& folder);

}  // namespace ahc
