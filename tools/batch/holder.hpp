// Keeps the title `best` from getting stuck: finds the cases that its holder lacks for a fair comparison with a batch.
#pragma once

#include "batch/pool.hpp"
#include "stats/history.hpp"

namespace ahc {

struct HolderTask {
  Run holder;
  std::vector<CaseRef> cases;
  std::string reason;
};

// Nothing if the batch cannot take the title anyway, or has the holder's own solver.
std::optional<HolderTask> task_of_holder(const History& history, Store& store, const ChosenProblem& problem,
                                         std::span<const Entrant> challengers, const Conditions& conditions,
                                         const std::vector<CaseRef>& plan);

}  // namespace ahc
