// What one run of a tree search is given, and where it leaves its best plan. A search is a value that is called with
// a Task; search/play.hpp makes the Task.
#pragma once

#include <cstdint>

#include "core/random.hpp"
#include "search/internal/meter.hpp"
#include "search/plan.hpp"
#include "search/state.hpp"

namespace ahc::search {

enum class Aim : std::uint8_t {
  kBestAnswer,  // the answer with the highest score
  kBestOutlook  // the highest value at the horizon, or at an answer that ends the game before it
};

template <State S>
bool has_action(const S& state) {
  bool found = false;
  state.for_each_action([&](ActionOf<S>) { found = true; });
  return found;
}

template <State S, class E>
struct Task {
  const S& root;
  const E& evaluate;
  Aim aim;
  int horizon;  // no line of play is longer
  Meter meter;
  Rng& rng;
  BestPlan<ActionOf<S>> best{};

  Merit merit_of(const S& state, int depth, double value) const {
    if (aim == Aim::kBestAnswer) {
      return state.is_answer() ? Merit{Merit::kComplete, state.score(), 0} : Merit{depth, 0, value};
    }
    const bool is_complete = depth == horizon || (state.is_answer() && !has_action(state));
    return {is_complete ? Merit::kComplete : depth, 0, value};
  }

  Outcome outcome_of(const S& state, int depth, double value) const {
    return {merit_of(state, depth, value), state.score(), state.is_answer()};
  }
};

}  // namespace ahc::search
