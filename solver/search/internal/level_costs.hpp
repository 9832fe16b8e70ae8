// What a State says its levels will cost. Without expansion_cost(), each state is one unit of work.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "core/internal/debug_build.hpp"
#include "search/internal/width_fitter.hpp"
#include "search/state.hpp"

namespace ahc::search {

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
