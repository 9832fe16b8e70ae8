// Runs two solvers on fresh seeds until it is clear which is better.
#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "batch/duel_score.hpp"
#include "batch/recorder.hpp"
#include "batch/request.hpp"
#include "stats/filter.hpp"

namespace ahc {

struct DuelRequest {
  static constexpr std::size_t kDefaultMostPairs = 200;

  SolvingRequest solving{};
  Filter filter{};
  RunLabels labels{};
  std::size_t most_pairs = kDefaultMostPairs;
};

struct DuelOutcome {
  std::vector<Run> runs;  // two
  Metric metric;
  DuelScore score;
  bool all_accepted;
  std::array<std::size_t, 2> late;  // cases that needed the time allowance
};

// A run's solver that stands alone meets the working copy.
DuelOutcome run_duel(const Workspace& workspace, DuelRequest request);

}  // namespace ahc
