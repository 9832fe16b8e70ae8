// The numbers that describe a file of mazes, for tables and for the formulas of parameters.
#pragma once

#include <algorithm>
#include <map>

#include "maze/input.hpp"

namespace ahc::maze {

// Each is the greatest among the file's mazes.
inline std::map<std::string, double> features_of(const Input& input) {
  std::map<std::string, double> greatest{{"mazes", input.mazes.size()}};
  const auto note = [&](const char* name, auto value) {
    greatest[name] = std::max(greatest[name], static_cast<double>(value));
  };
  for (const Maze& maze : input.mazes) {
    const auto walls = std::count(maze.squares.begin(), maze.squares.end(), Square(Terrain::kWall));
    note("R", maze.grid.rows);
    note("C", maze.grid.columns);
    note("K", maze.keys_needed);
    note("kinds", std::popcount(maze.key_kinds));
    note("keys", maze.keys.size());
    note("doors", maze.doors.size());
    note("portals", maze.portals.size());
    note("walls", static_cast<double>(walls) / maze.grid.cell_count());
  }
  return greatest;
}

}  // namespace ahc::maze
