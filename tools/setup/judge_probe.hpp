// Learns which of a contest's tools judge an answer, how they are called, and how they print a score.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "setup/contest_table.hpp"
#include "setup/official_tools.hpp"

namespace ahc {

// Enters the tester's command if it starts a solver. There is no doubt about a tester that only judges files, since
// it can be the scorer. `input` is any of the contest's.
std::optional<Doubt> learn_tester(const OfficialTools& official, const std::string& input, ContestTools& tools);

// Enters the scorer, the visualizer and the score's pattern, for those that the tools have.
// Precondition: the tester is entered, if there is one.
std::optional<Doubt> learn_scorer(const OfficialTools& official, const std::string& input, ContestTools& tools);

}  // namespace ahc
