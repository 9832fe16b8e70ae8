// An evaluator says how promising a state is; higher is better. It is a callable of one of two forms:
//   evaluate(state)          the state's value
//   evaluate(state, action)  what the action would add to it; a playout then applies only the one that it takes
#pragma once

#include <concepts>

#include "search/state.hpp"

namespace ahc::search {

template <class E, class S>
concept EvaluatesStates = requires(const E& evaluate, const S& state) {
  { evaluate(state) } -> std::convertible_to<double>;
};

template <class E, class S>
concept EvaluatesActions = requires(const E& evaluate, const S& state, ActionOf<S> action) {
  { evaluate(state, action) } -> std::convertible_to<double>;
};

template <class E, class S>
constexpr bool check_evaluator() {
  constexpr bool kFits = EvaluatesStates<E, S> || EvaluatesActions<E, S>;
  static_assert(kFits || !State<S>,
                "the evaluator must take (const State&) or (const State&, Action) and return a number");
  return kFits;
}

// The default evaluator.
struct ByScore {
  double operator()(const HasScore auto& state) const { return static_cast<double>(state.score()); }
};

// The value that a search starts from.
template <class E, State S>
double value_of_root(const E& evaluate, const S& root) {
  if constexpr (EvaluatesActions<E, S>) {
    return 0;
  } else {
    return evaluate(root);
  }
}

// Applies `action` by calling `apply()`, and returns the value of `state` after it. `value` is the value before.
template <class E, State S, class Apply>
double value_on_applying(const E& evaluate, const S& state, double value, ActionOf<S> action, Apply apply) {
  if constexpr (EvaluatesActions<E, S>) {
    value += evaluate(state, action);
    apply();
    return value;
  } else {
    apply();
    return evaluate(state);
  }
}

}  // namespace ahc::search
