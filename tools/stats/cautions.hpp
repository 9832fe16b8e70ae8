// Sentences that say when the numbers mean less than they seem to.
#pragma once

#include "stats/scoreboard.hpp"
#include "store/store.hpp"

namespace ahc {

// A solver close to its time limit or just over it, or slowed by the jobs beside it.
std::vector<std::string> timing_cautions(const RunResults& results);

std::string late_cases_caution(const std::string& who, std::size_t count);

// Runs under different limits, or on different hosts.
std::vector<std::string> cautions_on_conditions(const Scoreboard& board);

// Those, and relative scores that do not use all the cases.
std::vector<std::string> leaderboard_cautions(const Scoreboard& board);

// Those, and runs on different cases, late cases, and totals that are withheld.
std::vector<std::string> comparison_cautions(const Scoreboard& board);

// A database of over 1 GiB.
std::optional<std::string> size_caution(const Store& store);

}  // namespace ahc
