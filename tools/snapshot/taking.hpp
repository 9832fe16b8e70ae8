// Takes the Snapshot of a solver: builds it, and keeps what went in and what came out.
#pragma once

#include <string>

#include "config/config.hpp"
#include "snapshot/solver_build.hpp"
#include "store/records.hpp"

namespace ahc {

struct SnapshotRequest {
  SolverSpec solver;
  const ProblemConfig& config;  // its build and its main file count only if the solver has to do with them
  BuildSite site;
  bool saves_other_sources = false;  // those that the build did not read
};

// Throws InputError if the program is missing.
FrozenSolver take_snapshot(const SnapshotRequest& request);

// Whether a file that the solver uses has the name of this setting in it, as with any solver that heeds the setting.
bool mentions_setting(const FrozenSolver& solver, const std::string& name);

}  // namespace ahc
