// Turns searches into the rows of a Solver's table of strategies. A search's fields, and its evaluator's, become
// the row's parameters, and the values given here their defaults.
#pragma once

#include <cstdio>
#include <functional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "core/tunable_strategy.hpp"
#include "search/play.hpp"

namespace ahc::search {

template <class Input, class S>
struct Game {
  static_assert(check_state<S>());
  static_assert(std::is_constructible_v<S, const Input&>, "the State needs a constructor from `const Input&`");
  using Answer = std::vector<ActionOf<S>>;

  // An answer's text. Optional: with it, strategies record their improving answers in the trace.
  std::function<std::string(const Input&, const Answer&)> write{};

  template <class Search, class E = ByScore>
  [[gnu::cold]] Strategy<Input, Answer> strategy(Search search, E evaluate = {}) const {
    return tunable_strategy<Input, Answer>(Search::kName, Search::kSummary, Row<Search, E>{*this, search, evaluate});
  }

 private:
  template <class Search, class E>
  struct Row {
    Game game;
    Search search;
    E evaluate;
    int depth = 0;

    void declare(Tunables& tunables) {
      tunables.for_state<S>().of(search, evaluate);
      tunables
          .integer(depth, "depth", 0, kDefaultTurns,
                   "play turn by turn, and look this many moves ahead; 0 plans the whole game")
          .untuned();
    }

    Answer operator()(const Input& input, Context& context) const {
      auto best = play(search, S(input), context, depth, evaluate, game.options_for(input, context.trace));
      if (!best.is_answer) {
        std::fprintf(stderr,
                     "warning: no answer after %zu moves. The search reached a dead end, or the game is longer than "
                     "turns_left() (by default %d)\n",
                     best.actions.size(), kDefaultTurns);
      }
      return std::move(best.actions);
    }
  };

  PlayOptions<ActionOf<S>> options_for(const Input& input, Trace& trace) const {
    if (!write || !trace.is_on()) return {};
    return {.on_better_answer = [&](const Plan<ActionOf<S>>& better) {
      trace.offer(better.score, [&] { return write(input, better.actions); });
    }};
  }
};

}  // namespace ahc::search
