// A maze's answer, and its text.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/grid.hpp"
#include "maze/input.hpp"

namespace ahc::maze {

// How much of a route is wanted. Its length alone is quicker to find.
enum class Detail : std::uint8_t { kSteps, kCells };

struct Route {
  int steps = 0;
  std::vector<Cell> cells{};  // every cell on the way, the start first; may be empty under Detail::kSteps
};

// By maze; nothing where the goal cannot be reached.
using Answer = std::vector<std::optional<Route>>;

// A letter for each step, and (row,column) for each jump. Between two portals a jump is free, so a shortest route
// never walks from one to the next.
inline std::string moves_of(const Maze& maze, const std::vector<Cell>& cells) {
  const Grid grid = maze.grid;
  std::string moves;
  for (std::size_t i = 1; i < cells.size(); ++i) {
    const Cell from = cells[i - 1];
    const Cell to = cells[i];
    if (maze.squares[from].is(Terrain::kPortal) && maze.squares[to].is(Terrain::kPortal)) {
      moves += "(" + std::to_string(grid.row_of(to)) + "," + std::to_string(grid.column_of(to)) + ")";
    } else {
      moves += letter_of(grid.direction_between(from, to));
    }
  }
  return moves;
}

inline std::string to_text(const Input& input, const Answer& answer, Detail detail) {
  std::string text;
  for (std::size_t i = 0; i < answer.size(); ++i) {
    const std::optional<Route>& route = answer[i];
    text += (route ? std::to_string(route->steps) : std::string(input.format.no_route)) + "\n";
    if (route && detail == Detail::kCells) text += moves_of(input.mazes[i], route->cells) + "\n";
  }
  return text;
}

}  // namespace ahc::maze
