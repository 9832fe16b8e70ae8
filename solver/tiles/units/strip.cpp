#include "tiles/strip/strategy.hpp"
#include "tiles/units/units.hpp"

ahc::tiles::Strategies ahc::tiles::units::strip() { return {strip_strategy()}; }
