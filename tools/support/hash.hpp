// The hash that identifies inputs, executables and sources.
#pragma once

#include <string>
#include <string_view>

namespace ahc {

// XXH3's 128 bits as 32 hex digits. Databases hold these, so the function must never change.
std::string content_hash(std::string_view content);

// The same, for a file too large to copy into memory quickly. Empty if it cannot be read.
std::string hash_of_file(const std::string& path);

}  // namespace ahc
