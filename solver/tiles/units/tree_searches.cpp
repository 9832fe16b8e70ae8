#include "tiles/tree_strategies.hpp"
#include "tiles/units/units.hpp"

ahc::tiles::Strategies ahc::tiles::units::tree_searches() { return tree_strategies(); }
