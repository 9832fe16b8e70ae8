// Store::known_solver cannot know whether a solver reads a new file, or a variable of the shell. Its scores tell.
#pragma once

#include <span>

#include "stats/history.hpp"

namespace ahc {

// Each of `runs` that has other files or variables than the rest of its solver's runs, and plainly other scores,
// becomes a solver of its own. Returns whether one did; `history` is then out of date.
bool separate_changed_solvers(const History& history, Store& store, std::span<const Run> runs);

}  // namespace ahc
