// Walks a route through a maze by the rules. It shares no code with the solvers' State.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "maze/model.hpp"

namespace ahc::maze {

struct Replay {
  std::vector<Cell> cells;   // the start, then one for each legal move
  std::vector<KeySet> held;  // the keys held on each of those cells
  int steps = 0;             // jumps are free
  std::string fault{};       // where and why the route goes wrong; empty if it ends at the goal
};

// `moves` is letters from UDLR, and (row,column) for a jump. Stops at the first move that breaks a rule.
Replay replay_route(const Maze& maze, std::string_view moves);

}  // namespace ahc::maze
