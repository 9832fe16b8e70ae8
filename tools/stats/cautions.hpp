// Sentences that say when the numbers mean less than they seem to.
#pragma once

#include <string>
#include <vector>

#include "stats/scoreboard.hpp"

namespace ahc {

// A solver close to its time limit, or slowed by the jobs beside it.
std::vector<std::string> timing_cautions(const RunResults& run);

// Runs on different cases, hosts or limits; totals that are withheld.
std::vector<std::string> comparison_cautions(const Scoreboard& board);

}  // namespace ahc
