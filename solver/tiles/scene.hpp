// Walking on Tiles as a Scene.
#pragma once

#include <cstdint>
#include <span>

#include "core/scene.hpp"
#include "tiles/input.hpp"

namespace ahc::tiles {

inline SceneBoard board_of(const Input& input) {
  return {
      .grid = input.grid(), .pieces = input.tile, .values = input.points, .piece_name = "tile", .value_name = "points"};
}

// `cells` are those walked, the start first.
inline Scene scene_of(const Input& input, std::span<const Cell> cells) {
  Scene scene{board_of(input), {}};
  std::int64_t score = 0;
  for (const Cell cell : cells) {
    score += input.points[cell];
    scene.walk.steps.push_back({cell, score});
  }
  return scene;
}

}  // namespace ahc::tiles
