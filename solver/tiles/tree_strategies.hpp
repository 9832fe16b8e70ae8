// The library's tree searches as strategies for tiles, with the defaults that suit it.
#pragma once

#include <algorithm>
#include <cmath>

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

inline std::string write_answer(const Input& /*input*/, const Answer& answer) { return to_text(answer); }

inline constexpr double kContestWidth = 4500;  // on the contest's board, in its time limit

// A narrow beam has few walks to fall back on, so it must keep them further apart, and the open area more compact.
// The narrowest gain more from twice the width than from the slow terms.
inline Strategy<Input, Answer> beam_tuned_for(double width) {
  constexpr double kNarrow = 85;
  const search::Game<Input, NearsightedState> game{write_answer};
  const double caution = std::pow(kContestWidth / std::clamp(width, kNarrow, kContestWidth), 0.25);
  const search::Beam beam{.crowding = 0.34 / caution, .reach = 0.85};
  if (width < kNarrow) return game.strategy(beam, BeamEvaluator{{.side = 15, .shelter = 1.5, .pull = 2, .thrift = 30}});
  const Evaluator plain{.side = 2, .shelter = 0.38 * caution, .pull = 0.32 * caution, .thrift = 0};
  return game.strategy(beam, BeamEvaluator{plain, 0.14 * caution, 1});
}

// Its defaults follow the width. It lists those for kContestWidth.
inline Strategy<Input, Answer> beam_strategy() {
  constexpr double kStatesPerSecond = 2.7e6;
  Strategy<Input, Answer> strategy = beam_tuned_for(kContestWidth);
  strategy.solve = [](const Input& input, Context& context) {
    search::Beam given;
    Tunables(context.settings).of(given);
    const double states = context.budget.left() * (context.budget.is_timed() ? kStatesPerSecond : 1);
    const double steps = input.grid().cell_count() / 2.0;
    return beam_tuned_for(given.width > 0 ? given.width : states / steps).solve(input, context);
  };
  return strategy;
}

inline Strategies tree_strategies() {
  const search::Game<Input, State> game{write_answer};
  return {
      beam_strategy(),
      game.strategy(search::Chokudai{.cap = 16}, Evaluator{}),
      game.strategy(search::Dfs{.patience = 1000, .noise = 60}, Evaluator{.side = 35, .pull = 8}),
      game.strategy(search::Mcts{.noise = 100}, Evaluator{}),
      game.strategy(search::MonteCarlo{.noise = 100}, Evaluator{}),
      game.strategy(search::Greedy{}, Evaluator{}),
      game.strategy(search::Random{}, Evaluator{}),
  };
}

}  // namespace ahc::tiles
