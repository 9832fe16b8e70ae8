// Make, Ninja and Cargo go by the times of files. These functions set times so that they rebuild what they must.
#pragma once

#include <string>

#include "snapshot/build_record.hpp"

namespace ahc {

// Times hide a source that was saved during a build, an old file that was moved into place, and a header that the
// Makefile does not list. `built_at` is when the recorded build ended.
void expose_changes(const BuildRecord& earlier, fs::file_time_type built_at, const fs::path& workspace);

// The compiler calls behind object files and the programs of `solver` are only seen if they are made again.
void age_unrecorded_products(const std::string& solver, const fs::path& workspace);

}  // namespace ahc
