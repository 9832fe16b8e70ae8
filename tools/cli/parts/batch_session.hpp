// Finishes runs and reports on them: what `batch` and `resume` do once their runs exist.
#pragma once

#include "cli/parts/recorder.hpp"

namespace ahc::cli {

inline const Option kFailFastOption{"fail-fast", "", "start no more cases after the first failure"};

// Runs every unfinished case, then prints the runs' table and the difference from the run before.
// Returns the exit status.
int finish_runs(const Workspace& workspace, Store& store, const ChosenProblem& problem, Pool& pool,
                const Lineup& lineup, const Arguments& arguments);

}  // namespace ahc::cli
