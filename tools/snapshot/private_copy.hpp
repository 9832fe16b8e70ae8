// A workspace as a snapshot saw it. Other data is today's: a copy, or a link if it is large. Other code is linked only
// if it has not changed.
#pragma once

#include <span>

#include "store/records.hpp"
#include "support/files.hpp"

namespace ahc {

// A file system within `folder`: each file lies at its own absolute path below it.
struct FileTree {
  fs::path workspace;
  fs::path folder;

  // `path` is absolute, or relative to the workspace.
  fs::path place_of(const fs::path& path) const {
    return folder / (workspace / path).lexically_normal().relative_path();
  }
  fs::path origin_of(const fs::path& place) const { return "/" / place.lexically_relative(folder); }

  // Also the links, which stay within the tree. Never the library.
  void write(std::span<const StoredFile> files, const std::function<bool(const StoredFile&)>& is_wanted) const;
  bool has_changed(const StoredFile& written) const;
};

// Those that the solver may read: neither code nor ahc.toml.
std::vector<const StoredFile*> saved_data_files(const Snapshot& snapshot);

void write_stored_file(const StoredFile& file, const fs::path& to);

struct Unsaved {
  std::string sentences{};      // that name what is today's and what is absent
  KeyValues linked_code{};      // stamps, by path
  bool has_lost_files = false;  // some that the run had left out has changed or gone
};

// With `links_all`, changed code and all that lies around the workspace are linked too.
Unsaved lay_out_copy(const Snapshot& snapshot, const FileTree& tree, bool links_all = false);

// Only the program is a copy. The files around it are linked, as it may look for them from its own place.
void lay_out_program(const StoredFile& program, const FileTree& tree);

// The solver's command, with absolute paths leading into `tree`, also in variables such as PYTHONPATH. `on_host` is
// where a host has that tree.
Command command_in_copy(const FrozenSolver& solver, const FileTree& tree, const fs::path& on_host = {});

}  // namespace ahc
