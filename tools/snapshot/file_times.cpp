#include "snapshot/file_times.hpp"

#include <algorithm>

#include "snapshot/compiler_call.hpp"
#include "snapshot/file_kinds.hpp"
#include "snapshot/solver_files.hpp"
#include "snapshot/workspace_files.hpp"

namespace ahc {
namespace {

void set_time(const fs::path& file, fs::file_time_type time) {
  std::error_code gone;
  fs::last_write_time(file, time, gone);
}

}  // namespace

// Editors notice a new time on a source, so the product is aged where that is enough.
void expose_changes(const BuildRecord& earlier, fs::file_time_type built_at, const fs::path& workspace) {
  const fs::file_time_type now = fs::file_time_type::clock::now();
  const auto renew_changed = [&](const KeyValues& sources) {
    for (const auto& [path, content] : sources) {
      std::error_code gone;
      const fs::path file = workspace / path;
      if (fs::last_write_time(file, gone) <= built_at && content_if_readable(file) != content) set_time(file, now);
    }
  };
  renew_changed(earlier.watched);
  for (const Compilation& made : earlier.compilations) {
    if (ParsedCall(made.call).compiler == Compiler::kCargo) {
      renew_changed(made.sources);
      for (const std::string& source : made.saved_meanwhile) set_time(source, now);
    } else if (!made.is_current()) {
      set_time(made.output, long_ago());
    }
  }
}

void age_unrecorded_products(const std::string& solver, const fs::path& workspace) {
  for (const ListedFile& file : list_runnable_files(workspace).files) {
    if (file.path.extension() == ".o" && !file.is_in_cargo_target) set_time(workspace / file.path, long_ago());
  }
  for (const fs::path& named : files_named_by(solver, workspace)) {
    const fs::path file = workspace / named;
    if (is_machine_code(first_bytes_of(file)) && !is_cargo_target(file.parent_path().parent_path()))
      set_time(file, long_ago());
  }
}

}  // namespace ahc
