// The build of a solver that `--debug` uses: the usual one, with sanitizers and -DLOCAL.
#pragma once

#include "workspace/workspace.hpp"

namespace ahc {

// Puts debug commands in place of `solver` and `build`. Those of ahc.toml come first.
void use_debug_solver(const Workspace& workspace, const ChosenProblem& problem, ProblemConfig& config);

// A debug build of a run's saved sources, or the solver itself if no compiler call was saved with it.
FrozenSolver debug_solver_of_run(const Workspace& workspace, const ChosenProblem& problem, const FrozenSolver& solver);

// Lifts the limits, and has a failed assertion print where it was reached from.
void prepare_for_debugging(Job& job);

}  // namespace ahc
