// The library's tree searches as strategies for tiles, with the defaults that suit it.
#pragma once

#include "search/beam.hpp"
#include "search/chokudai.hpp"
#include "search/dfs.hpp"
#include "search/greedy.hpp"
#include "search/mcts.hpp"
#include "search/monte_carlo.hpp"
#include "search/random.hpp"
#include "search/strategy.hpp"
#include "tiles/evaluator.hpp"
#include "tiles/solver_frame.hpp"
#include "tiles/state.hpp"

namespace ahc::tiles {

inline Strategies tree_strategies() {
  const auto write = [](const Input&, const Answer& answer) { return to_text(answer); };
  const search::Game<Input, State> game{write};
  const search::Game<Input, NearsightedState> nearsighted{write};
  return {
      nearsighted.strategy(search::Beam{.crowding = 0.25, .reach = 0.8},
                           Evaluator{.side = 7, .shelter = 2, .pull = 1, .thrift = 30}),
      game.strategy(search::Chokudai{.cap = 16}, Evaluator{}),
      game.strategy(search::Dfs{.patience = 1000, .noise = 60}, Evaluator{.side = 35, .pull = 8}),
      game.strategy(search::Mcts{.noise = 100}, Evaluator{}),
      game.strategy(search::MonteCarlo{.noise = 100}, Evaluator{}),
      game.strategy(search::Greedy{}, Evaluator{}),
      game.strategy(search::Random{}, Evaluator{}),
  };
}

}  // namespace ahc::tiles
