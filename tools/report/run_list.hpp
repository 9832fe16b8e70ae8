// The two tables of `ahc runs`.
#pragma once

#include <cstddef>
#include <string>

#include "report/score_table.hpp"
#include "workspace/workspace.hpp"

namespace ahc {

// For scripts: the last `count` runs, each by itself.
Table run_list(const Store& store, std::size_t count);

// For people: the last `count` runs and the best, each measured against the best, and then the notes on them.
// Precondition: there is a run.
std::string leaderboard(const Workspace& workspace, const Store& store, std::size_t count, const DataColumns& data);

std::string shortened_list_note(std::size_t shown, std::size_t all);

}  // namespace ahc
