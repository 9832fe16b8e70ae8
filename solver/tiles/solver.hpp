// Walking on Tiles as a Solver, in headers alone, for bundles and tests.
#pragma once

#include "tiles/annealing.hpp"
#include "tiles/solver_frame.hpp"
#include "tiles/strip/strategy.hpp"
#include "tiles/tree_strategies.hpp"

namespace ahc::tiles {

inline Solver<Input, Answer> solver() {
  return solver_with({{strip_strategy()}, {annealing_strategy()}, tree_strategies()});
}

}  // namespace ahc::tiles
