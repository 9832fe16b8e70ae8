// The scorer's own searches.
#include <algorithm>
#include <bit>
#include <cassert>
#include <cstddef>
#include <utility>
#include <vector>

#include "problems/maze/scorer.hpp"

namespace ahc::maze {

// Every move can be walked back and no key is ever lost, so one flood that returns to doors as they open finds all.
bool is_solvable(const Maze& maze) {
  std::vector<bool> seen(maze.squares.size());
  std::vector<Cell> open;
  std::vector<Cell> locked;
  KeySet held = 0;
  const auto find = [&](Cell cell) {
    if (cell == kNoCell || seen[cell] || maze.squares[cell].is(Terrain::kWall)) return;
    seen[cell] = true;
    (maze.squares[cell].admits(held) ? open : locked).push_back(cell);
  };
  bool has_jumped = false;
  bool has_exit = !maze.ends_at_exit;
  find(maze.start);
  while (!open.empty()) {
    const Cell cell = open.back();
    const Square square = maze.squares[cell];
    open.pop_back();
    has_exit = has_exit || square.is(Terrain::kExit);
    if ((square.gives() & ~held) != 0) {
      held |= square.gives();
      for (const Cell door : std::exchange(locked, {}))
        (maze.squares[door].admits(held) ? open : locked).push_back(door);
    }
    if (square.is(Terrain::kPortal) && !std::exchange(has_jumped, true)) std::ranges::for_each(maze.portals, find);
    for (const Direction direction : kDirections) find(maze.grid.neighbour(cell, direction));
  }
  return has_exit && maze.has_enough(held);
}

std::int64_t referee_states(const Maze& maze) {
  return std::int64_t{maze.grid.cell_count()} << std::popcount(maze.key_kinds);
}

std::optional<int> fewest_steps(const Maze& maze) {
  assert(referee_states(maze) <= kMostRefereeStates);
  struct Position {
    Cell cell;
    KeySet held;
    std::uint32_t layer;  // `held` without the bits of kinds that are not on the map
  };
  std::vector<bool> seen(referee_states(maze));
  std::vector<Position> next;
  const auto arrive = [&](const Position& position) {
    const std::size_t index = position.layer * maze.squares.size() + position.cell;
    if (seen[index]) return false;
    seen[index] = true;
    next.push_back(position);
    return true;
  };
  const auto step = [&](Position position, Cell to) {
    if (to == kNoCell || !maze.squares[to].admits(position.held)) return;
    position.cell = to;
    if (const KeySet key = maze.squares[to].gives(); key != 0) {
      position.held |= key;
      position.layer |= 1U << std::popcount(maze.key_kinds & (key - 1));
    }
    if (!arrive(position) || !maze.squares[to].is(Terrain::kPortal)) return;
    for (const Cell portal : maze.portals) arrive({portal, position.held, position.layer});
  };
  arrive({maze.start, 0, 0});
  for (int steps = 0; !next.empty(); ++steps) {
    for (const Position& position : std::exchange(next, {})) {
      if (maze.is_goal(position.cell, position.held)) return steps;
      for (const Direction direction : kDirections) step(position, maze.grid.neighbour(position.cell, direction));
    }
  }
  return std::nullopt;
}

}  // namespace ahc::maze
