// Results that a linked worktree has of its own, as from an older release.
#pragma once

#include "workspace/workspace.hpp"

namespace ahc {

// Moves the runs and the studies of the workspace `worktree` into those of `workspace`. Its database stays under
// another name. If that is in use or cannot be read, it warns, and a later command tries again.
void move_to_shared_results(const fs::path& worktree, const Workspace& workspace);

}  // namespace ahc
