// The official AHC002 generator and scorer.
#pragma once

#include "tiles/input.hpp"

namespace ahc::tiles {

// The official AHC002 generator: at the contest's size, its files byte for byte.
Input generate_input(std::uint64_t seed, int size = kContestSize);

// Scores an answer as the official `compute_score_detail` does. It shares no code with the solvers' State.
struct Fault {
  std::size_t step;  // from 1
  std::string explanation;
};

struct ScoreDetail {
  int score = 0;
  std::string error;             // the official text; empty if the answer is accepted
  std::vector<int> tile_counts;  // how often each tile was stepped on
  std::vector<Cell> cells;       // the cells walked, the start first
  // A tile stepped on twice does not stop the official scorer, so a later fault may be the one that `error` names.
  std::vector<Fault> faults;  // the first, then the one that stopped the walk if that is another
};

ScoreDetail compute_score_detail(const Input& input, std::string_view answer);

}  // namespace ahc::tiles
