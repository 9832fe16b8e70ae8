// Runs any tree search in one of two ways: plan() plans a whole game; choose() looks some moves ahead and returns the
// first, and play() does that turn by turn.
#pragma once

#include <algorithm>
#include <optional>

#include "core/budget.hpp"
#include "core/context.hpp"
#include "search/task.hpp"
#include "search/walker.hpp"

namespace ahc::search {

// How long a game may last when neither the State nor the caller says.
inline constexpr int kDefaultTurns = 10'000;

template <class Action>
struct PlayOptions {
  std::optional<int> turns{};  // the most turns to play; by default the State's turns_left(), or kDefaultTurns
  typename BestPlan<Action>::Listener on_better_answer{};
};

struct Lookahead {
  int depth = 1;                   // turns to look ahead
  int turns_left = kDefaultTurns;  // this turn and those after it, which share the budget equally
};

namespace play_detail {

// Refers to a search without naming its type, so that all of this is compiled once for a State, not once a search.
template <State S, class E>
class Player {
 public:
  using Action = ActionOf<S>;

  template <class Search>
  Player(const Search& search, const E& evaluate, Context& context)
      : search_(&search),
        run_search_([](const void* erased, Task<S, E>& task) { (*static_cast<const Search*>(erased))(task); }),
        evaluate_(evaluate),
        context_(context) {}

  Plan<Action> plan(const S& root, const PlayOptions<Action>& options) const {
    return whole_game(root, options, [&](Task<S, E>& task) { run_search_(search_, task); });
  }

  Plan<Action> play(const S& root, int depth, const PlayOptions<Action>& options) const {
    return whole_game(root, options, [&](Task<S, E>& task) {
      depth == 0 ? run_search_(search_, task) : play_turn_by_turn(task, depth);
    });
  }

  std::optional<Action> choose(const S& state, Lookahead lookahead) const {
    const int turns = std::max(1, lookahead.turns_left);
    const int horizon = std::clamp(lookahead.depth, 1, turns);
    Budget budget = context_.budget.split(1.0 / turns);
    Task<S, E> task{state, evaluate_, Aim::kBestOutlook, horizon, Meter(budget), context_.rng};
    task.last_turn = turns;
    task.report = &context_.report;
    run_search_(search_, task);
    if (task.best.plan().actions.empty()) return Walker(task).best_action();
    return task.best.plan().actions.front();
  }

 private:
  Plan<Action> whole_game(const S& root, const PlayOptions<Action>& options, auto search) const {
    const int turns = options.turns.value_or(turns_left(root));
    Task<S, E> task{root,
                    evaluate_,
                    Aim::kBestAnswer,
                    turns,
                    Meter(context_.budget),
                    context_.rng,
                    BestPlan<Action>(options.on_better_answer)};
    task.report = &context_.report;
    search(task);
    if (!task.best.merit().is_complete()) finish_greedily(task);
    return task.best.plan();
  }

  static int turns_left(const S& state) {
    if constexpr (KnowsLength<S>) {
      return state.turns_left();
    } else {
      return kDefaultTurns;
    }
  }

  void play_turn_by_turn(Task<S, E>& task, int depth) const {
    Walker walker(task);
    while (walker.turn() < task.horizon && !context_.budget.exhausted()) {
      const auto action = choose(walker.state(), {depth, task.horizon - walker.turn()});
      if (!action) return;
      walker.advance(*action);
    }
  }

  // A search that ran out of budget before any answer still owes one.
  [[gnu::cold]] static void finish_greedily(Task<S, E>& task) {
    const auto length = static_cast<int>(task.best.plan().actions.size());
    Walker walker(task);
    walker.return_to_best(length);
    while (!task.best.merit().is_complete()) {
      const auto action = walker.best_action();
      if (!action) return;
      walker.advance(*action);
    }
  }

  const void* search_;
  void (*run_search_)(const void*, Task<S, E>&);
  const E& evaluate_;
  Context& context_;
};

}  // namespace play_detail

// Plays a game by calling choose() at every turn, and returns the best answer on the way. A depth of 0 is plan().
template <class Search, class S, class E = ByScore>
Plan<ActionOf<S>> play(const Search& search, const S& root, Context& context, int depth, const E& evaluate = {},
                       const PlayOptions<ActionOf<S>>& options = {}) {
  if constexpr (check_state<S>() && check_evaluator<E, S>()) {
    return play_detail::Player<S, E>(search, evaluate, context).play(root, depth, options);
  } else {
    return {};
  }
}

// The best answer that `search` finds from `root`. Check Plan::is_answer if the game has dead ends.
template <class Search, class S, class E = ByScore>
Plan<ActionOf<S>> plan(const Search& search, const S& root, Context& context, const E& evaluate = {},
                       const PlayOptions<ActionOf<S>>& options = {}) {
  if constexpr (check_state<S>() && check_evaluator<E, S>()) {
    return play_detail::Player<S, E>(search, evaluate, context).plan(root, options);
  } else {
    return {};
  }
}

// The first action of the best line of `depth` moves; nothing only if the state has no action.
template <class Search, class S, class E = ByScore>
std::optional<ActionOf<S>> choose(const Search& search, const S& state, Context& context, Lookahead lookahead,
                                  const E& evaluate = {}) {
  if constexpr (check_state<S>() && check_evaluator<E, S>()) {
    return play_detail::Player<S, E>(search, evaluate, context).choose(state, lookahead);
  } else {
    return std::nullopt;
  }
}

}  // namespace ahc::search
