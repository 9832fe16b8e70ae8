// Include this to print the maze in mid-search: `ahc::draw(state, input.format)`.
#pragma once

#include <array>

#include "core/draw.hpp"
#include "maze/scene.hpp"
#include "maze/state.hpp"

namespace ahc::maze {

// A State keeps no route, so this shows where it stands and what it holds. The hub is shown as the first portal.
inline Scene scene_of(const State& state, const Format& format) {
  const Maze& maze = state.maze();
  const Cell cell = state.cell() == State::kHub ? maze.portals.front() : state.cell();
  Scene scene = scene_of(maze, format, std::array{Visit{cell, state.held(), static_cast<int>(-state.score())}});
  scene.walk.remark = describe_keys(state.held(), format);
  return scene;
}

}  // namespace ahc::maze
