// The two tables of `ahc runs`.
#pragma once

#include <cstddef>
#include <limits>
#include <string>
#include <vector>

#include "report/score_table.hpp"
#include "stats/history.hpp"
#include "workspace/workspace.hpp"

namespace ahc {

inline constexpr std::size_t kAnyWidth = std::numeric_limits<std::size_t>::max();

// For scripts: the last `count` runs, each by itself.
Table run_list(const Store& store, std::size_t count);

// For people: some of the runs, each measured against the best, in a table that is meant for `width` columns.
// `history` is that of `last`, the latest run of all.
Table leaderboard_table(const Store& store, const History& history, const Run& last, const std::vector<Run>& shown,
                        std::size_t width = kAnyWidth, const DataColumns& data = {});

// Those of `shown` that `history` has. Precondition: `last` is among them.
Scoreboard board_of_leaderboard(const History& history, const Run& last, std::vector<Run> shown);

// The last `count` runs and the best, and then the notes on them. Precondition: there is a run.
std::string leaderboard(const Workspace& workspace, const Store& store, std::size_t count, const DataColumns& data);

std::string age_text(std::int64_t since);  // 5m

std::string shortened_list_note(std::size_t shown, std::size_t all);

}  // namespace ahc
