#include "tiles/annealing.hpp"

#include "tiles/units/units.hpp"

ahc::tiles::Strategies ahc::tiles::units::annealing() { return {annealing_strategy()}; }
