// The contest's conditions as ahc.toml has them today, and the history that they apply to. No tool is built for this.
#pragma once

#include "stats/history.hpp"
#include "workspace/workspace.hpp"

namespace ahc {

std::vector<Seed> configured_seeds(const Workspace& workspace, const ProblemConfig& config);

Contest contest_of(const Workspace& workspace, const std::string& problem);

// Every run of the same problem and tools.
History history_of(const Workspace& workspace, const Store& store, const Run& run);
History history_of(const Workspace& workspace, const Store& store, const ChosenProblem& problem);

// The batch that gives each of these runs' solvers a full comparison with the holder. `options` are the Title's.
std::string settling_command(const std::vector<Run>& rivals, const Run& best, const std::string& options);

// For a holder that has no scores from the present tools.
std::string why_title_is_withheld(const Run& holder);

// Names the problem's runs that `history` lacks because other tools scored them, unless they were scored again.
void say_runs_of_other_tools(const Store& store, const History& history);

}  // namespace ahc
