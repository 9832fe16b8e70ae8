// Tells from the outside, at the cost of a few system calls, whether an SQLite database has changed.
#pragma once

#include <chrono>
#include <filesystem>
#include <string>

#include "support/format.hpp"

namespace ahc {

// Changes whenever the file or its write-ahead log does.
inline std::string version_of_file(const std::filesystem::path& file) {
  namespace fs = std::filesystem;
  // A commit shows a moment after its write, and file times are coarse. So a version changes again as it settles.
  constexpr std::chrono::milliseconds kSettling(250);
  std::string version;
  for (const fs::path& part : {file, fs::path(file.native() + "-wal")}) {
    std::error_code missing;
    const auto time = fs::last_write_time(part, missing);
    const std::uintmax_t size = fs::file_size(part, missing);
    if (missing || size == 0) continue;  // a reader makes an empty log
    const bool is_settling = std::chrono::abs(fs::file_time_type::clock::now() - time) < kSettling;
    version += fmt::format("{} {} {};", static_cast<std::int64_t>(time.time_since_epoch().count()), size, is_settling);
  }
  return version;
}

}  // namespace ahc
