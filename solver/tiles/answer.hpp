// An answer to Walking on Tiles: the steps from the start.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "core/grid.hpp"

namespace ahc::tiles {

using Answer = std::vector<Direction>;

inline Answer answer_from_cells(const Grid& grid, std::span<const Cell> walk) {
  Answer answer;
  for (std::size_t step = 1; step < walk.size(); ++step) {
    answer.push_back(grid.direction_between(walk[step - 1], walk[step]));
  }
  return answer;
}

inline std::string to_text(const Answer& answer) {
  std::string text;
  for (const Direction direction : answer) text += letter_of(direction);
  return text + '\n';
}

}  // namespace ahc::tiles
