// Small mazes with no plan behind them: any square of a format may stand anywhere. So they have cycles, repeated keys,
// doors without keys, keys behind their own doors, and any number of exits and portals.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "core/random.hpp"
#include "maze/input.hpp"

namespace ahc::maze {

inline Maze random_maze(Rng& rng, const Format& format, int longest_side, int most_kinds = 5) {
  const int kinds = rng.between(1, most_kinds);
  std::vector<Square> landmarks = format.squares();
  std::erase_if(landmarks, [&](Square square) { return !square.is_landmark() || square.kind() >= kinds; });

  Maze maze{{rng.between(1, longest_side), rng.between(1, longest_side)}};
  const double walls = 0.4 * rng.unit();
  for (Cell cell = 0; cell < maze.grid.cell_count(); ++cell) {
    maze.squares.emplace_back(rng.chance(walls) ? Terrain::kWall : Terrain::kFloor);
  }
  const auto kinds_of_landmark = static_cast<int>(landmarks.size());
  for (int left = rng.between(0, 4 * kinds_of_landmark); left > 0; --left) {
    maze.squares[rng.below(maze.grid.cell_count())] = landmarks[rng.below(kinds_of_landmark)];
  }
  maze.start = rng.below(maze.grid.cell_count());
  maze.squares[maze.start] = Square(Terrain::kFloor);
  for (Cell cell = 0; cell < maze.grid.cell_count(); ++cell) maze.note(cell);
  maze.keys_needed = rng.between(0, kinds);
  format.complete_goal(maze);
  return maze;
}

inline Maze maze_from(const std::string& text, const std::string& format = "gems") {
  return parse_input({"maze.txt", text}, format_named(format)).mazes.at(0);
}

}  // namespace ahc::maze
