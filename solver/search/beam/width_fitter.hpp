// Fits a beam's width to the budget left, from what its latest levels cost.
#pragma once

#include <algorithm>

#include "search/meter.hpp"

namespace ahc::search {

class WidthFitter {
 public:
  static constexpr int kWidest = 1'000'000;

  explicit WidthFitter(const Meter& meter) : used_(meter.used()) {}

  // Call once a level, after expanding `leaves` states.
  int next_width(Meter& meter, int leaves, int levels_left) {
    constexpr double kMemory = 0.9;  // the weight that the levels before keep
    meter.read();
    cost_ = cost_ * kMemory + (meter.used() - used_);
    leaves_ = leaves_ * kMemory + leaves;
    used_ = meter.used();
    if (cost_ <= 0) return leaves;
    constexpr double kSpareLevels = 2;  // so that the last is not cut short
    // Exactly 1 under a count of work, so the width does not depend on how a compiler rounds.
    const double cost_per_leaf = cost_ / leaves_;
    const double affordable = meter.left() / (levels_left + kSpareLevels) / cost_per_leaf;
    return static_cast<int>(std::clamp<double>(affordable, 1, kWidest));
  }

 private:
  double used_;
  double cost_ = 0;
  double leaves_ = 0;
};

}  // namespace ahc::search
