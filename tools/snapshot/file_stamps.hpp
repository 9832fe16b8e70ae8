// Quick signs that a file has changed, without reading it.
#pragma once

#include <string>

#include "support/files.hpp"

namespace ahc {

// Its size and time. Empty for a missing file.
std::string stamp_of(const fs::path& file);

// Unlike the time of the last write, this moves when an older file is put in the file's place.
fs::file_time_type time_of_change(const fs::path& file);

}  // namespace ahc
