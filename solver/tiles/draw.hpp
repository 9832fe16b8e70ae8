// Include this to print the board in mid-search: `ahc::draw(state)`, or `ahc::draw(input, answer)`.
#pragma once

#include <algorithm>
#include <vector>

#include "core/draw.hpp"
#include "core/internal/debug_build.hpp"
#include "tiles/answer.hpp"
#include "tiles/scene.hpp"
#include "tiles/state.hpp"

namespace ahc::tiles {

inline Scene scene_of(const Input& input, const Answer& answer) {
  std::vector<Cell> cells{input.start};
  for (const Direction direction : answer) {
    cells.push_back(input.grid().neighbour(cells.back(), direction));
    precondition(cells.back() != kNoCell, "the answer stays on the board");
  }
  return scene_of(input, cells);
}

// A State keeps no path, so this shows where it stands and which tiles it has used.
inline Scene scene_of(const State& state) {
  const Board& board = state.board();
  const Grid& frame = board.frame();
  Input input{.size = frame.rows - 2 * Board::kMargin, .start = 0, .tile = {}, .points = {}};
  const auto cell_of = [&](Square square) {
    return input.grid().cell_at(frame.row_of(square) - Board::kMargin, frame.column_of(square) - Board::kMargin);
  };
  Walk walk{.steps = {{cell_of(state.position()), state.score()}}};
  for (Square square = 0; square < frame.cell_count(); ++square) {
    if (board.all_open()[square] == Access::kClosed) continue;
    input.tile.push_back(cell_of(std::min(square, board.twin(square))));
    input.points.push_back(board.points(square));
    if (!state.is_open(square)) walk.spent.push_back(cell_of(square));
  }
  return {board_of(input), walk};
}

}  // namespace ahc::tiles
