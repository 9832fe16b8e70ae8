// The build of a problem's solver that `--debug` uses: with sanitizers and -DLOCAL.
#pragma once

#include "workspace/workspace.hpp"

namespace ahc {

// Puts the debug commands in place of the problem's `solver` and `build`. Those of ahc.toml come first; failing them,
// its `main` or a built-in problem's solver is compiled.
void use_debug_solver(const Workspace& workspace, ChosenProblem& problem);

// Lifts the limits, and has a failed assertion print where it was reached from.
void prepare_for_debugging(Job& job);

}  // namespace ahc
