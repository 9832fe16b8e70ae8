// tiles_solver compiles each family of strategies by itself, so that an edit rebuilds only that family.
#pragma once

#include "tiles/solver_frame.hpp"

namespace ahc::tiles::units {

Strategies strip();
Strategies annealing();
Strategies tree_searches();

}  // namespace ahc::tiles::units
