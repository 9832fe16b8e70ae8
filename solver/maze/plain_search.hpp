// The reference: the generic 0-1 BFS over every (cell, keys held). O(cells * 2^kinds) in time and memory.
#pragma once

#include <optional>

#include "maze/answer.hpp"
#include "maze/state.hpp"
#include "search/bfs.hpp"

namespace ahc::maze {

inline std::optional<Route> plain_search(const Maze& maze, const search::Limits& limits, Detail /*detail*/) {
  const auto path = search::bfs(State(maze), limits);
  if (!path) return std::nullopt;
  Route route{path->cost, {maze.start}};
  for (const Cell cell : path->actions) {
    if (cell != State::kHub) route.cells.push_back(cell);
  }
  return route;
}

}  // namespace ahc::maze
