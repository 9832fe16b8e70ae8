// The scorer's own searches: plain enough to trust, and independent of the solvers'.
#pragma once

#include <cstdint>
#include <optional>

#include "maze/model.hpp"

namespace ahc::maze {

inline constexpr std::int64_t kMostRefereeStates = std::int64_t{1} << 26;

// Whether any route reaches the goal. O(cells), on a maze of any size.
bool is_solvable(const Maze& maze);

// Cells * 2^(kinds of key on the map).
std::int64_t referee_states(const Maze& maze);

// By breadth-first search; nothing if there is no route. For up to kMostRefereeStates.
std::optional<int> fewest_steps(const Maze& maze);

}  // namespace ahc::maze
