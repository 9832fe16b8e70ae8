// Keeps one level of a beam within its allowance of time. Leaves come in the order of the tree, not of value. So when
// the level turns out too slow, the worst of the remaining leaves are passed over, rather than the last.
#pragma once

#include <limits>
#include <span>

#include "search/internal/meter.hpp"
#include "search/internal/ranking.hpp"

namespace ahc::search {

class LevelPacer {
 public:
  // `values` are by leaf. An infinite allowance admits every leaf.
  LevelPacer(const Meter& meter, double allowance, std::span<const double> values)
      : meter_(meter),
        values_(values),
        reviewed_at_(meter.used()),
        end_(meter.used() + allowance),
        interval_(allowance / kReviews) {}

  // Ask for each leaf in turn.
  bool admits(int leaf) {
    if (meter_.used() > reviewed_at_ + interval_ && admitted_ > admitted_at_review_) review(leaf);
    if (values_[leaf] < least_value_ && leaf != best_leaf_) return false;
    ++admitted_;
    return true;
  }

  int admitted() const { return admitted_; }

 private:
  static constexpr int kReviews = 8;

  [[gnu::cold]] void review(int leaf) {
    // By the latest pace: a level's first leaves are its slowest, since the bar is still low.
    const double pace = (meter_.used() - reviewed_at_) / (admitted_ - admitted_at_review_);
    const double affordable = (end_ - meter_.used()) / pace;
    reviewed_at_ = meter_.used();
    admitted_at_review_ = admitted_;
    if (affordable >= static_cast<double>(values_.size() - leaf)) {
      least_value_ = -kInfinity;
    } else if (affordable < 1) {
      least_value_ = kInfinity;
      best_leaf_ = Ranking().at(values_, 0);
    } else {
      const std::span<const double> remaining = values_.subspan(leaf);
      least_value_ = remaining[Ranking().at(remaining, static_cast<int>(affordable) - 1)];
    }
  }

  static constexpr double kInfinity = std::numeric_limits<double>::infinity();

  const Meter& meter_;
  std::span<const double> values_;
  double reviewed_at_;
  double end_;
  double interval_;
  double least_value_ = -kInfinity;
  int best_leaf_ = -1;  // gets its turn even when the allowance is spent
  int admitted_ = 0;
  int admitted_at_review_ = 0;
};

}  // namespace ahc::search
