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

#include "core/context.hpp"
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

  int reach = -1;  // the line's turns, or kComplete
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
  int turn = 0;
};

template <class Action>
class BestPlan {
 public:
  using Listener = std::function<void(const Plan<Action>&)>;

  // The listener, if any, hears of each better answer.
  explicit BestPlan(Listener listener = {}) : listener_(std::move(listener)) {}

  const Merit& merit() const { return merit_; }
  const Plan<Action>& plan() const { return plan_; }
  int turns() const { return turns_; }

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
    turns_ = outcome.turn;
    if (plan_.is_answer && listener_) listener_(plan_);
  }

  Plan<Action> plan_;
  Merit merit_;
  int turns_ = 0;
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
  int horizon;  // no action begins at this turn or later
  Meter meter;
  Rng& rng;
  BestPlan<ActionOf<S>> best{};
  int last_turn = horizon;  // no action ends after it
  const ReportRequest* report = nullptr;

  double root_value() const {
    if constexpr (EvaluatesActions<E, S>) {
      return 0;
    } else {
      return evaluate(root);
    }
  }

  Merit merit_of(const S& state, int turn, double value) const {
    if (aim == Aim::kBestAnswer) {
      return state.is_answer() ? Merit{Merit::kComplete, state.score(), 0} : Merit{turn, 0, value};
    }
    const bool is_complete = turn >= horizon || (state.is_answer() && !has_action(state));
    return {is_complete ? Merit::kComplete : turn, 0, value};
  }

  Outcome outcome_of(const S& state, int turn, double value) const {
    return {merit_of(state, turn, value), state.score(), state.is_answer(), turn};
  }

  // Adds those that end in time.
  void list_actions(const S& state, int turn, std::vector<ActionOf<S>>& actions) const {
    state.for_each_action([&](ActionOf<S> action) {
      if (!TakesTurns<S> || duration_of<S>(action) <= last_turn - turn) actions.push_back(action);
    });
  }

  bool has_answer() const { return aim == Aim::kBestAnswer && best.merit().is_complete(); }

  // The horizon, or the turn of an answer that no later one can beat.
  int useful_turns() const { return FirstAnswerWins<S> && has_answer() ? best.turns() : horizon; }

  // False if the State says that nothing after this state can beat the best answer.
  bool can_improve([[maybe_unused]] const S& state, int turn) const {
    if constexpr (BoundsScore<S>) {
      if (has_answer() && state.score_bound() <= best.merit().score) return false;
    }
    return !FirstAnswerWins<S> || turn < useful_turns();
  }
};

}  // namespace ahc::search
