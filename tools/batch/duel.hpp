// Runs two solvers on fresh seeds until it is clear which is better.
#pragma once

#include "batch/batch.hpp"
#include "stats/sequential_test.hpp"

namespace ahc {

struct DuelRequest {
  static constexpr std::size_t kDefaultMostPairs = 200;

  SolvingRequest solving{};
  Filter filter{};
  RunLabels labels{};
  std::size_t most_pairs = kDefaultMostPairs;
};

// Pairs up results as they arrive, and feeds the sequential test.
class DuelScore {
 public:
  DuelScore(Objective objective, Metric metric) : tally_({objective, metric}) {}

  // Pairs count in the plan's order, not as they end: quick cases may favour one side. None counts after a win.
  void add(const Task& task, const Result& result) {
    waiting_[task.slot.position].at(task.entrant) = result;
    while (!winner() && waiting_[next_][0] && waiting_[next_][1]) {
      const auto pair = waiting_.extract(next_++).mapped();
      if (tally_.add(*pair[0], *pair[1])) test_.add(tally_.gains().back());
    }
  }

  std::optional<Side> winner() const { return test_.winner(); }

  // Of the first over the second. The usual interval would not hold, since a duel stops when it looks good.
  PairedGain gain() const {
    PairedGain gain = tally_.untested_gain();
    gain.interval = plausible_gains(tally_.gains());
    return gain;
  }

 private:
  PairTally tally_;
  std::map<std::int64_t, std::array<std::optional<Result>, 2>> waiting_;
  std::int64_t next_ = 0;
  SequentialTest test_;
};

struct DuelOutcome {
  std::vector<Run> runs;  // two
  Metric metric;
  DuelScore score;
  bool all_accepted = true;
  std::array<std::size_t, 2> late{};            // cases that needed the time allowance
  std::optional<std::string> new_best{};        // the run that took the title
  std::optional<BatchRequest> default_batch{};  // for that run's solver, so that later batches can meet it
};

// A run's solver that stands alone meets the working copy.
DuelOutcome run_duel(const Workspace& workspace, DuelRequest request);

}  // namespace ahc
