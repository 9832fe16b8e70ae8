// Keeps the title `best` from getting stuck: finds the cases that its holder lacks for a fair comparison with a batch.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "batch/pool.hpp"

namespace ahc {

struct HolderTask {
  Run holder;
  std::vector<CaseRef> cases;  // some of the batch's, so that it at most doubles a batch of one solver
  std::string reason;
};

// Nothing if the batch cannot take the title anyway, or has the holder's own solver.
std::optional<HolderTask> task_of_holder(const Workspace& workspace, Store& store, const ChosenProblem& problem,
                                         std::span<const Entrant> challengers, const std::vector<CaseRef>& plan);

}  // namespace ahc
