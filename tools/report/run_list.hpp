// The table of `ahc runs` and of the dashboard: runs, each measured against the best.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "report/score_table.hpp"
#include "stats/history.hpp"

namespace ahc {

struct Leaderboard {
  Table table;
  Scoreboard board;  // of the runs that `history` has
};

// The formats for scripts also have each run's problem and solver.
std::vector<TableColumn> leaderboard_columns(TableFormat format);

// A run that `history` lacks, as one of another problem, has only its own figures.
Leaderboard leaderboard(const Store& store, const History& history, const std::vector<Run>& runs,
                        TableFormat format = TableFormat::kTable, const DataColumns& data = {});

std::string shortened_list_note(std::size_t shown, std::size_t all);

}  // namespace ahc
