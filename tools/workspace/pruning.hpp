// Which answers and logs `ahc prune --keep` drops.
#pragma once

#include <cstddef>
#include <set>
#include <vector>

#include "workspace/workspace.hpp"

namespace ahc {

struct Pruning {
  std::vector<Run> runs;
  std::set<RunPosition> spared{};
};

// All runs but the last `kept`, the bundled ones and each problem's best. The best answer to each case is spared.
Pruning pruning_of_old_runs(const Workspace& workspace, const Store& store, std::size_t kept);

}  // namespace ahc
