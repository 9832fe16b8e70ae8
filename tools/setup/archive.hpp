// Unpacks the zip file in which a contest's tools come.
#pragma once

#include <cstddef>
#include <filesystem>

#include "core/text.hpp"

namespace ahc {

inline constexpr std::size_t kMostUnpackedBytes = 1024 * kMebibyte;
inline constexpr std::size_t kMostUnpackedFiles = 100'000;

// Writes plain files only, and only below `folder`. Throws InputError for a damaged archive, one that would write
// elsewhere, or one past the limits.
void unpack_zip(const std::filesystem::path& zip, const std::filesystem::path& folder);

}  // namespace ahc
