// Spreads the budget of a beam over its levels.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <span>
#include <utility>
#include <vector>

#include "core/internal/debug_build.hpp"
#include "search/internal/meter.hpp"
#include "search/internal/ranking.hpp"
#include "search/state.hpp"

namespace ahc::search {

// The units of work for one state of each level that remains, and for one of the next level.
struct LevelsAhead {
  double total_cost;
  double next_cost = 1;
};

// Fits a beam's width to the budget left, from what its latest levels cost.
class WidthFitter {
 public:
  static constexpr int kWidest = 1'000'000;

  // `reserve` is the share of the budget that is kept for levels that are slower than those before them.
  explicit WidthFitter(const Meter& meter, double reserve) : used_(meter.used()), reserve_(reserve * meter.left()) {}

  // Call once a level, after expanding `leaves` states. `work` is what they were charged.
  int next_width(Meter& meter, int leaves, const LevelsAhead& ahead, double work) {
    // The weight that the levels before keep. A long game averages over more, so that one stall does not narrow it.
    const double memory = std::clamp(1 - 10 * ahead.next_cost / std::max(ahead.total_cost, 1.0), 0.9, 0.995);
    meter.read();
    cost_ = cost_ * memory + (meter.used() - used_);
    work_ = work_ * memory + work;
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
    // The first levels pay for cold caches and new memory, so their pace must not choke the beam.
    const double narrowest = meter.used() < warm_at_ ? 32 : 1;
    return static_cast<int>(std::clamp<double>(affordable, narrowest, kWidest));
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
  double warm_at_ = used_ + reserve_ / 10;
  double cost_ = 0;
  double work_ = 0;
};

// Keeps one level of a beam within its allowance of time. Leaves come in the order of the tree, not of value. So when
// the level turns out too slow, the worst of the remaining leaves are passed over, rather than the last.
class LevelPacer {
 public:
  // `values` are by leaf. An infinite allowance admits every leaf.
  LevelPacer(const Meter& meter, double allowance, std::span<const double> values)
      : meter_(meter),
        values_(values),
        reviewed_at_(meter.used()),
        end_(meter.used() + allowance),
        interval_(allowance / kReviews) {}

  // Ask once for each leaf.
  bool admits(int leaf) {
    if (meter_.used() > reviewed_at_ + interval_ && admitted_ > admitted_at_review_) review();
    ++asked_;
    if (values_[leaf] < least_value_ && leaf != best_leaf_) return false;
    ++admitted_;
    return true;
  }

  int admitted() const { return admitted_; }

 private:
  static constexpr int kReviews = 8;

  [[gnu::cold]] void review() {
    const double elapsed = meter_.used() - reviewed_at_;
    // Time that jumps after fast leaves is a stall of the machine, and says nothing about the other leaves.
    if (elapsed > 2 * interval_ && admitted_ > admitted_at_review_ + 1 && !std::exchange(has_stalled_, true)) {
      end_ += elapsed;
      reviewed_at_ = meter_.used();
      admitted_at_review_ = admitted_;
      return;
    }
    // By the latest pace: a level's first leaves are its slowest, since the bar is still low.
    const double pace = elapsed / (admitted_ - admitted_at_review_);
    const double affordable = (end_ - meter_.used()) / pace;
    reviewed_at_ = meter_.used();
    admitted_at_review_ = admitted_;
    const auto remaining = static_cast<double>(values_.size() - asked_);
    if (affordable >= remaining) {
      least_value_ = -kInfinity;
    } else if (affordable < 1) {
      least_value_ = kInfinity;
      best_leaf_ = Ranking().at(values_, 0);
    } else {
      const double place = affordable / remaining * static_cast<double>(values_.size());
      least_value_ = values_[Ranking().at(values_, static_cast<int>(place) - 1)];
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
  bool has_stalled_ = false;
  int asked_ = 0;
  int admitted_ = 0;
  int admitted_at_review_ = 0;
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
