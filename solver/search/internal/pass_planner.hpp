// Decides what a fitted beam does with the budget that is left after a pass. It goes back along its best line, as far
// as it can afford at twice the width, and searches again from there.
#pragma once

#include <algorithm>
#include <cmath>

namespace ahc::search {

struct PassPlan {
  int start = 0;  // the last turn of the best line that may be kept
  int expected_end = 0;
  double share = 1;       // of the budget that is left
  const char* role = "";  // in the report
};

struct PassResult {
  int start;
  int end;
  bool was_narrow;  // whether more budget would have kept more states
};

class PassPlanner {
 public:
  // `is_told` says whether the State gave the game's length.
  PassPlanner(int expected_end, bool first_answer_wins, bool is_told)
      : plan_{0, expected_end}, told_end_(is_told && !first_answer_wins ? expected_end : 0) {
    // A narrow trial cheaply tells how long a game of fewest turns lasts, at most.
    if (first_answer_wins) plan_ = {0, expected_end, 1.0 / 32, " trial"};
  }

  const PassPlan& plan() const { return plan_; }

  // False if another pass has no use.
  bool plan_next(const PassResult& done, double spent, double left) {
    constexpr int kMostWidening = 8;  // a wider beam may last longer
    if (done.start == 0 && !done.was_narrow) return false;
    if (done.start == 0) cost_per_turn_ = spent / done.end;
    const bool got_further = done.end > 1.1 * furthest_;
    furthest_ = told_end_ > 0 ? std::max(furthest_, done.end) : done.end;  // a game of fewest turns gets shorter
    // An early end may be a dead end. Only if a second try gets no further is the game that short.
    if (got_further && furthest_ < 0.75 * told_end_) {
      plan_ = {std::max(1, furthest_ / 2), told_end_, 1, " tail"};
      return true;
    }
    // A tail that was too short to use the budget is doubled.
    const int least = done.start > 0 && spent < left ? 2 * (furthest_ - done.start) : 0;
    const double turns = std::max<double>(least, cost_per_turn_ > 0 ? left / cost_per_turn_ / 2 : furthest_);
    const auto start = static_cast<int>(std::ceil(std::max(0.0, furthest_ - turns)));
    if (start > 0) {
      plan_ = {start, furthest_, 1, " tail"};
    } else {
      plan_ = {0, std::max(furthest_, plan_.expected_end / kMostWidening), 1, plan_.share < 1 ? "" : " again"};
    }
    return start < furthest_;
  }

 private:
  PassPlan plan_;
  int told_end_;
  int furthest_ = 0;
  double cost_per_turn_ = 0;
};

}  // namespace ahc::search
