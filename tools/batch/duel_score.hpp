// Keeps the score of a duel: pairs up results as they arrive, and feeds the sequential test.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>

#include "batch/pool.hpp"
#include "stats/pairing.hpp"
#include "stats/sequential_test.hpp"

namespace ahc {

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

  // Of the first over the second. Student's interval would not hold, since a duel stops when it looks good.
  PairedGain gain() const {
    PairedGain gain = tally_.gain();
    gain.interval = plausible_gains(tally_.gains());
    return gain;
  }

 private:
  PairTally tally_;
  std::map<std::int64_t, std::array<std::optional<Result>, 2>> waiting_;
  std::int64_t next_ = 0;
  SequentialTest test_;
};

}  // namespace ahc
