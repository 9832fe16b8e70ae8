// Signs of a file's content: the hash that identifies it, and stamps, which notice a change without reading it.
#pragma once

#include "support/files.hpp"

namespace ahc {

// XXH3's 128 bits as 32 hex digits. Databases hold these, so the function must never change.
std::string content_hash(std::string_view content);

// The same, for a file too large to copy into memory quickly. Empty if it cannot be read.
std::string hash_of_file(const std::string& path);

// Its size and the time of its last write. Empty for a missing file.
std::string stamp_of(const fs::path& file);

// Unlike the time of the last write, this moves when an older file is put in the file's place.
fs::file_time_type time_of_change(const fs::path& file);

// Differs after any write to the file, also if its time was set back, and for another file in its place. For a link, it
// is of the link itself. Empty for a missing file.
std::string change_stamp_of(const std::string& file);

// Python trusts a cached module if its source has the same size and the same time, to the second.
// Removes the cached forms of `source` that Python would trust although the source was changed after they were made.
void forget_stale_bytecode(const fs::path& source);

}  // namespace ahc
