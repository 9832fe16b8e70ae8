// What the searches ask of a State and of its evaluator. A State is the part of a game that changes. It points to its
// Input and keeps no history.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#include "core/internal/debug_build.hpp"

namespace ahc::search {

template <class S>
concept NamesAction = requires { typename S::Action; };

// Stands in for a type that names no Action, so that check_state() is reached and can say so.
struct Actionless {
  struct Action {};
};

template <class S>
using ActionOf = typename std::conditional_t<NamesAction<S>, S, Actionless>::Action;

// `state.for_each_action(visit)` calls visit(action) for each legal action, in a fixed order, without allocating.
template <class S>
concept ListsActions = requires(const S& state, void (*visit)(ActionOf<S>)) { state.for_each_action(visit); };

template <class S>
concept AppliesActions = requires(S& state, ActionOf<S> action) { state.apply(action); };

// The score so far. Higher is better, so a State that minimises returns minus its cost. It is a whole number: a
// fraction would be cut off.
template <class S>
concept HasScore = requires(const S& state) {
  { +state.score() } -> std::integral;
};

// Whether stopping here gives a valid answer.
template <class S>
concept KnowsAnswers = requires(const S& state) {
  { state.is_answer() } -> std::convertible_to<bool>;
};

template <class S>
concept State =
    std::copyable<S> && NamesAction<S> && ListsActions<S> && AppliesActions<S> && HasScore<S> && KnowsAnswers<S>;

// `apply` returns a small value, and `undo` takes it to restore the state before. Last applied, first undone.
template <class S>
concept Undoable = requires(S& state, ActionOf<S> action) { state.undo(state.apply(action)); };

template <Undoable S>
using UndoOf = decltype(std::declval<S&>().apply(std::declval<ActionOf<S>>()));

// States with the same future have the same hash, whatever their scores so far.
template <class S>
concept Hashable = requires(const S& state) {
  { state.hash() } -> std::convertible_to<std::uint64_t>;
};

// Numbers the states from 0 to below index_count(). Two share a number only if they have the same future.
template <class S>
concept Indexed = requires(const S& state) {
  { state.index() } -> std::convertible_to<std::size_t>;
  { state.index_count() } -> std::convertible_to<std::size_t>;
};

// How many turns an action takes, if some take more than one. A beam compares states that are at the same turn.
template <class S>
concept TakesTurns = requires(ActionOf<S> action) {
  { S::duration(action) } -> std::convertible_to<int>;
};

template <class S>
int duration_of([[maybe_unused]] ActionOf<S> action) {
  if constexpr (TakesTurns<S>) {
    const int turns = S::duration(action);
    precondition(turns > 0, "an action takes at least one turn", true);
    return turns;
  } else {
    return 1;
  }
}

// A game of fewest turns: no answer is better than one that takes fewer turns.
template <class S>
concept FirstAnswerWins = S::kFirstAnswerWins;

// No answer that follows from this state scores more.
template <class S>
concept BoundsScore = requires(const S& state) {
  { state.score_bound() } -> std::convertible_to<double>;
};

// How many more turns the game can last, at most. Searches spread their budget over that many.
template <class S>
concept KnowsLength = requires(const S& state) {
  { state.turns_left() } -> std::convertible_to<int>;
};

// The work of expanding a state that is `moves` moves after this one, in any unit. A beam fits its width to that.
template <class S>
concept KnowsCosts = requires(const S& state, int moves) {
  { state.expansion_cost(moves) } -> std::convertible_to<std::int64_t>;
};

// States that are much alike share a key, such as their position. A beam can cap how many of them it keeps.
template <class S>
concept Keyed = requires(const S& state) {
  { state.key() } -> std::convertible_to<std::uint64_t>;
};

// An optional member that is there but of the wrong form would otherwise go unused, without a word.
template <class S>
constexpr void check_optional_members() {
  static_assert(
      Undoable<S> || !requires { &S::undo; }, "the State needs `apply` to return the value that `undo` takes");
  static_assert(Hashable<S> || !requires(S& state) { state.hash(); }, "the State needs `std::uint64_t hash() const`");
  static_assert(Keyed<S> || !requires(S& state) { state.key(); }, "the State needs `std::uint64_t key() const`");
  static_assert(
      KnowsLength<S> || !requires(S& state) { state.turns_left(); }, "the State needs `int turns_left() const`");
  static_assert(
      KnowsCosts<S> || !requires { &S::expansion_cost; }, "the State needs `int expansion_cost(int moves) const`");
  static_assert(
      BoundsScore<S> || !requires(S& state) { state.score_bound(); }, "the State needs `score_bound() const`");
  static_assert(
      TakesTurns<S> || !requires(S& state, ActionOf<S> action) { state.duration(action); },
      "the State needs `static int duration(Action)`. If the turns depend on the state, put them in the Action");
}

// Gives one short compiler message for each piece that S lacks. A search that is guarded by
// `if constexpr (check_state<S>())` adds no errors of its own.
template <class S>
constexpr bool check_state() {
  static_assert(NamesAction<S>, "the State needs `using Action = ...;`");
  static_assert(!NamesAction<S> || ListsActions<S>, "the State needs `void for_each_action(auto visit) const`");
  static_assert(!NamesAction<S> || AppliesActions<S>, "the State needs `apply(Action)`");
  static_assert(HasScore<S>, "the State needs `std::int64_t score() const`");
  static_assert(KnowsAnswers<S>, "the State needs `bool is_answer() const`");
  static_assert(std::copyable<S>, "the State needs to be copyable: point to the Input, do not hold a reference");
  constexpr bool kIsBool = std::same_as<ActionOf<S>, bool>;
  static_assert(!kIsBool, "the State needs an enum or an int as its Action, because std::vector<bool> is not an array");
  if constexpr (State<S>) check_optional_members<S>();
  return State<S> && !kIsBool;
}

// An evaluator says how promising a state is; higher is better. It is a callable of one of two forms:
//   evaluate(state)          the state's value
//   evaluate(state, action)  what the action would add to it; a playout then applies only the one that it takes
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

}  // namespace ahc::search
