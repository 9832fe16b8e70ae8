// The build of a problem's solver that `--debug` uses: with sanitizers and -DLOCAL.
#pragma once

#include "cli/parts/workspace.hpp"

namespace ahc::cli {

inline const Option kDebugOption{"debug", "", "use a build with sanitizers and -DLOCAL, and lift the limits"};

// Puts the debug commands in place of the problem's `solver` and `build`. Those of ahc.toml come first; failing them,
// its `main` or a built-in problem's solver is compiled. A solver given by --cmd or --run is left as it is.
void use_debug_solver(const Workspace& workspace, ChosenProblem& problem, const Arguments& arguments);

// Lifts the limits, and has a failed assertion print where it was reached from.
void prepare_for_debugging(Job& job);

}  // namespace ahc::cli
