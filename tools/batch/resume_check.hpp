// Keeps `resume` from mixing the scores of two versions of a data file, or of a variable of the shell.
#pragma once

#include "batch/pool.hpp"

namespace ahc {

// If either has changed, it tries a finished case in a scratch copy. Unless that gives the stored answer, the
// entrant is set to run with the saved data. Throws InputError if the solver repeats another answer even with that.
void keep_solver_as_it_was(const Workspace& workspace, const Store& store, const Problem& problem, const Run& run,
                           Entrant& entrant);

}  // namespace ahc
