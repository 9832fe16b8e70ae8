// What changed from one run to another, or to the working copy: `ahc diff`.
#pragma once

#include "workspace/workspace.hpp"

namespace ahc {

// A unified diff of the settings and then of each source. Other saved files are only named. Empty if none changed.
// Without `later`, that is the workspace's files and ahc.toml as they are now; nothing is built.
std::string run_diff(const Workspace& workspace, const Store& store, const Run& earlier,
                     const std::optional<Run>& later);

}  // namespace ahc
