// Takes the action with the best value until the game ends. Deterministic. A unit of work is an action applied.
#pragma once

#include "search/play.hpp"
#include "search/walker.hpp"

namespace ahc::search {

struct Greedy {
  static constexpr const char* kName = "greedy";
  static constexpr const char* kSummary = "always takes the action with the best evaluation";

  template <State S, class E>
  void operator()(Task<S, E>& task) const {
    Walker(task).play_out();
  }
};

}  // namespace ahc::search
