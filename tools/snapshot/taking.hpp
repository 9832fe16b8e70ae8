// Takes the Snapshot of a solver: builds it, and keeps what went in and what came out.
#pragma once

#include "build/solver_build.hpp"
#include "config/config.hpp"
#include "store/records.hpp"

namespace ahc {

struct SnapshotRequest {
  SolverSpec solver;
  const ProblemConfig& config;  // its build and its main file count only if the solver has to do with them
  BuildSite site;
  bool is_for_many_cases = false;  // otherwise the solver runs at once and in place, and less is collected
};

// Throws InputError if the program is missing.
FrozenSolver take_snapshot(const SnapshotRequest& request);

}  // namespace ahc
