// What one run of a tree search is given, and where it leaves its best plan. A search is a value that is called with
// a Task; search/play.hpp makes the Task.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <span>
#include <utility>
#include <vector>

#include "core/random.hpp"
#include "search/internal/meter.hpp"
#include "search/state.hpp"

namespace ahc::search {

// What a tree search returns.
template <class Action>
struct Plan {
  std::vector<Action> actions;
  std::int64_t score = 0;  // after the actions
  bool is_answer = false;

  bool operator==(const Plan&) const = default;
};

// Orders lines of play. Any that is complete beats any that is not; of the rest, the longer is nearer to an end.
struct Merit {
  static constexpr int kComplete = std::numeric_limits<int>::max();

  int reach = -1;  // the line's length, or kComplete
  std::int64_t score = 0;
  double value = 0;

  bool is_complete() const { return reach == kComplete; }

  bool beats(const Merit& other) const {
    if (reach != other.reach) return reach > other.reach;
    return score != other.score ? score > other.score : value > other.value;
  }
};

// Where a line of play ends up.
struct Outcome {
  Merit merit;
  std::int64_t score = 0;
  bool is_answer = false;
};

template <class Action>
class BestPlan {
 public:
  using Listener = std::function<void(const Plan<Action>&)>;

  // The listener, if any, hears of each better answer.
  explicit BestPlan(Listener listener = {}) : listener_(std::move(listener)) {}

  const Merit& merit() const { return merit_; }
  const Plan<Action>& plan() const { return plan_; }

  // Takes `line` if it is better, and says so. Its first `unchanged` actions are known to be those of plan(), and
  // only the rest are copied, so a search may improve at every step of a long game.
  bool offer(std::span<const Action> line, std::size_t unchanged, const Outcome& outcome) {
    if (!outcome.merit.beats(merit_)) return false;
    take(line, unchanged, outcome);
    return true;
  }

 private:
  [[gnu::noinline]] void take(std::span<const Action> line, std::size_t unchanged, const Outcome& outcome) {
    plan_.actions.erase(plan_.actions.begin() + unchanged, plan_.actions.end());
    for (const Action& action : line.subspan(unchanged)) plan_.actions.push_back(action);
    plan_.score = outcome.score;
    plan_.is_answer = outcome.is_answer;
    merit_ = outcome.merit;
    if (plan_.is_answer && listener_) listener_(plan_);
  }

  Plan<Action> plan_;
  Merit merit_;
  Listener listener_;
};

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

  double root_value() const {
    if constexpr (EvaluatesActions<E, S>) {
      return 0;
    } else {
      return evaluate(root);
    }
  }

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
