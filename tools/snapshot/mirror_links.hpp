// The links in a mirror, through which a solver sees the rest of the file system.
#pragma once

#include "snapshot/stored_files.hpp"
#include "store/records.hpp"

namespace ahc {

// Cargo in a wrapper must not compile old sources into the user's target/.
bool calls_cargo(const FrozenSolver& solver);

// Precondition: the copies are written.
void add_mirror_links(const FrozenSolver& solver, const FileTree& tree);

}  // namespace ahc
