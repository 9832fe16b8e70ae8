// Fits a beam's width to the budget left, from what its latest levels cost.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "core/internal/debug_build.hpp"
#include "search/internal/meter.hpp"
#include "search/state.hpp"

namespace ahc::search {

// The units of work for one state of each level that remains, and for one of the next level.
struct LevelsAhead {
  double total_cost;
  double next_cost = 1;
};

class WidthFitter {
 public:
  static constexpr int kWidest = 1'000'000;

  // `reserve` is the share of the budget that is kept for levels that are slower than those before them.
  explicit WidthFitter(const Meter& meter, double reserve = 0)
      : used_(meter.used()), reserve_(reserve * meter.left()) {}

  // Call once a level, after expanding `leaves` states. `work` is what they were charged.
  int next_width(Meter& meter, int leaves, const LevelsAhead& ahead, double work) {
    constexpr double kMemory = 0.9;  // the weight that the levels before keep
    meter.read();
    cost_ = cost_ * kMemory + (meter.used() - used_);
    work_ = work_ * kMemory + work;
    used_ = meter.used();
    return cost_ > 0 ? forecast(meter, 0, ahead) : leaves;
  }

  // What next_width() is expected to say after `work` more units.
  int forecast(const Meter& meter, double work, const LevelsAhead& ahead) const {
    constexpr double kSpareLevels = 2;  // so that the last is not cut short
    if (cost_ <= 0) return kWidest;
    // Exactly 1 under a count of work, so the width does not depend on how a compiler rounds.
    const double unit_cost = cost_ / work_;
    const double left = meter.left() - work * unit_cost;
    const double affordable = (left - reserve_of(left)) / (ahead.total_cost + kSpareLevels) / unit_cost;
    return static_cast<int>(std::clamp<double>(affordable, 1, kWidest));
  }

  // The most that the next level may use: its share, and half of the reserve.
  double allowance(const Meter& meter, const LevelsAhead& ahead) const {
    const double reserve = reserve_of(meter.left());
    return (meter.left() - reserve) * ahead.next_cost / std::max(ahead.total_cost, ahead.next_cost) + reserve / 2;
  }

 private:
  // Near the end, what was not needed is released.
  double reserve_of(double left) const { return std::min(reserve_, std::max(left, 0.0) / 2); }

  double used_;
  double reserve_;
  double cost_ = 0;
  double work_ = 0;
};

// What a State says its levels will cost. Without expansion_cost(), each state is one unit of work.
template <State S>
class LevelCosts {
 public:
  LevelCosts(const S& root, int horizon) : root_(root) {
    if constexpr (KnowsCosts<S>) {
      for (int depth = 0; depth < horizon; ++depth)
        cost_before_.push_back(cost_before_.back() + static_cast<double>(at(depth)));
    }
  }

  // The units of work for expanding one state of this depth.
  std::int64_t at(int depth) const {
    if constexpr (KnowsCosts<S>) {
      return std::max<std::int64_t>(1, root_.expansion_cost(depth));
    } else {
      return 1;
    }
  }

  LevelsAhead ahead(int depth, int count) const {
    precondition(!KnowsCosts<S> || depth + count < std::ssize(cost_before_), "the levels are within the horizon");
    if (!KnowsCosts<S> || count == 0) return {static_cast<double>(count)};
    return {cost_before_[depth + count] - cost_before_[depth], static_cast<double>(at(depth))};
  }

 private:
  const S& root_;
  std::vector<double> cost_before_{0};  // by depth
};

}  // namespace ahc::search
