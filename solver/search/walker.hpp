// Walks up and down the game tree for a search. It keeps each state's value, stops at the horizon, charges one unit
// of work for each action applied, and offers every state that it reaches to the Task's best plan.
#pragma once

#include <algorithm>
#include <cstddef>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "search/internal/cursor.hpp"
#include "search/internal/gate.hpp"
#include "search/task.hpp"

namespace ahc::search {

// The range of a noise parameter. At the top, the evaluator hardly counts and choices are random.
inline constexpr double kLeastNoise = 1e-3;
inline constexpr double kMostNoise = 1e9;

template <State S, class E>
class Walker {
 public:
  using Action = ActionOf<S>;

  explicit Walker(Task<S, E>& task) : task_(task), cursor_(task.root), values_{task.root_value()} { offer(); }

  const S& state() const { return cursor_.state(); }
  std::span<const Action> line() const { return cursor_.line(); }
  int depth() const { return static_cast<int>(line().size()); }
  double value() const { return values_.back(); }
  int turn() const { return TakesTurns<S> ? turns_.back() : depth(); }
  Merit merit() const { return task_.merit_of(state(), turn(), value()); }
  bool can_improve() const { return task_.can_improve(state(), turn()); }

  // The actions from here; none at the horizon. Valid until the next call.
  std::span<const Action> actions() {
    actions_.clear();
    if (turn() < task_.horizon) task_.list_actions(state(), turn(), actions_);
    return actions_;
  }

  double value_after(Action action) {
    if constexpr (EvaluatesActions<E, S>) {
      return value() + task_.evaluate(state(), action);
    } else {
      return cursor_.peek(action, [&](const S& child) { return task_.evaluate(child); });
    }
  }

  Likeness likeness_after(Action action) { return cursor_.peek(action, likeness_of<S>); }

  // The value after `action`, plus a random amount below `noise`.
  double noisy_value_after(Action action, double noise) {
    return value_after(action) + (noise > 0 ? noise * task_.rng.unit() : 0);
  }

  // Of equals, the first.
  std::optional<Action> best_action(double noise = 0) {
    const std::span<const Action> choices = actions();
    if (choices.empty()) return std::nullopt;
    if (choices.size() == 1) return choices.front();
    Action best = choices.front();
    double best_value = -std::numeric_limits<double>::infinity();
    for (const Action action : choices) {
      const double action_value = noisy_value_after(action, noise);
      best = action_value > best_value ? action : best;
      best_value = std::max(best_value, action_value);
    }
    return best;
  }

  void advance(Action action) {
    if constexpr (EvaluatesActions<E, S>) {
      values_.push_back(value_after(action));
      cursor_.advance(action);
    } else {
      cursor_.advance(action);
      values_.push_back(static_cast<double>(task_.evaluate(state())));
    }
    if constexpr (TakesTurns<S>) turns_.push_back(turns_.back() + duration_of<S>(action));
    task_.meter.spend();
    offer();
  }

  void retreat_to(int depth) {
    cursor_.retreat_to(depth);
    values_.erase(values_.begin() + this->depth() + 1, values_.end());
    if constexpr (TakesTurns<S>) turns_.resize(values_.size());
    shared_with_best_ = std::min(shared_with_best_, line().size());
  }

  // Goes to the state after the first `depth` actions of the best plan.
  void return_to_best(int depth) {
    retreat_to(std::min(depth, static_cast<int>(shared_with_best_)));
    while (this->depth() < depth) advance(task_.best.plan().actions[line().size()]);
    shared_with_best_ = depth;
  }

  // Takes the best action by noisy values until none is left, or no budget.
  void play_out(double noise = 0) {
    while (!task_.meter.exhausted()) {
      const auto action = best_action(noise);
      if (!action) return;
      advance(*action);
    }
  }

 private:
  void offer() {
    const Outcome outcome = task_.outcome_of(state(), turn(), value());
    if (task_.best.offer(line(), shared_with_best_, outcome)) shared_with_best_ = line().size();
  }

  Task<S, E>& task_;
  Cursor<S> cursor_;
  std::vector<double> values_;  // by depth
  std::vector<int> turns_{0};   // likewise, if an action can take several
  std::vector<Action> actions_;
  std::size_t shared_with_best_ = 0;
};

}  // namespace ahc::search
