// Saves the sources behind a run, committed or not. It only reads: git's branches and index are never touched.
#pragma once

#include <cstddef>
#include <filesystem>
#include <vector>

#include "store/records.hpp"

namespace ahc {

inline constexpr std::size_t kLargestSource = kMebibyte;
inline constexpr std::size_t kMostSourceBytes = 8 * kMebibyte;

// The text files under `folder`, the shallowest first, up to the limits above. Left out are what git ignores, hidden
// files, build and environment folders, and cases such as 0000.txt.
std::vector<StoredFile> collect_sources(const std::filesystem::path& folder, FileRole role);

StoredFile read_stored_file(const std::filesystem::path& file, FileRole role, const std::string& stored_path,
                            std::size_t limit);

void write_stored_file(const StoredFile& file, const std::filesystem::path& to);

// Writes a solver's saved sources into a new or empty folder.
void restore_sources(const FrozenSolver& solver, const std::filesystem::path& folder);

}  // namespace ahc
