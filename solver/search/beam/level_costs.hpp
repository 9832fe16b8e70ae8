// What a State says its levels will cost, and the weights by which a fitted beam then shares its budget.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include "search/beam/width_fitter.hpp"
#include "search/state.hpp"

namespace ahc::search {

template <State S>
class LevelCosts {
 public:
  LevelCosts(const S& root, int horizon) : root_(root) {
    if constexpr (KnowsCosts<S>) {
      for (int depth = 0; depth < horizon; ++depth) weight_before_.push_back(weight_before_.back() + weight_at(depth));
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

  // Precondition: depth + count is within the horizon.
  LevelsAhead ahead(int depth, int count) const {
    if (!KnowsCosts<S> || count == 0) return {static_cast<double>(count)};
    return {weight_before_[depth + count] - weight_before_[depth], weight_at(depth), static_cast<double>(at(depth))};
  }

 private:
  // A costly level gets more time than the others, and fewer states.
  double weight_at(int depth) const { return std::sqrt(static_cast<double>(at(depth))); }

  const S& root_;
  std::vector<double> weight_before_{0};  // by depth
};

}  // namespace ahc::search
