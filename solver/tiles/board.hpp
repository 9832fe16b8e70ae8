// The Input as the searches' hot loops want it: framed by closed squares, so that a step is one addition, and neither
// a step nor a look round needs a bounds check.
#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/grid.hpp"
#include "tiles/input.hpp"

namespace ahc::tiles {

// A cell of the framed grid.
using Square = int;

// An enum, because the compiler must assume that a store through a plain byte changes every other variable.
enum class Access : std::uint8_t { kOpen, kClosed };

class Board {
 public:
  static constexpr int kCellLength = 16;
  static constexpr int kMargin = 6;  // the frame's thickness

  explicit Board(const Input& input)
      : frame_{input.size + 2 * kMargin, input.size + 2 * kMargin},
        steps_{-frame_.columns, frame_.columns, -1, 1},
        start_(square_of(input.start)),
        facts_(frame_.cell_count()),
        all_open_(frame_.cell_count() + 1, Access::kClosed) {
    const Square last = finish();
    for (Cell cell = 0; cell < input.grid().cell_count(); ++cell) add(input, cell, last);
  }

  const Grid& frame() const { return frame_; }
  Square start() const { return start_; }
  int tile_count() const { return tile_count_; }

  // What to add to a square for each of kDirections.
  const std::array<int, 4>& steps() const { return steps_; }
  Square neighbour(Square square, Direction direction) const {
    return square + steps_[static_cast<std::size_t>(direction)];
  }

  bool are_neighbours(Square a, Square b) const { return std::abs(a - b) == 1 || std::abs(a - b) == frame_.columns; }

  // One bit for each of kDirections. Looping over the bits costs one unpredictable branch for each open direction,
  // not one for each direction.
  unsigned open_directions(const std::vector<Access>& access, Square square) const {
    const auto bit = [&](int step, Direction direction) {
      return unsigned{access[square + step] == Access::kOpen} << static_cast<int>(direction);
    };
    return bit(-frame_.columns, Direction::kUp) | bit(frame_.columns, Direction::kDown) | bit(-1, Direction::kLeft) |
           bit(1, Direction::kRight);
  }

  int points(Square square) const { return facts_[square].points; }

  // The other half of the square's tile; for a 1x1 tile, the square itself.
  Square twin(Square square) const { return square + facts_[square].to_twin; }

  // The straight distance, in 1/kCellLength of a cell, to a good place to finish: the middle of the quarter of the
  // board that is opposite the start.
  int remoteness(Square square) const { return facts_[square].remoteness; }

  // By square, before anything is walked: only the frame is closed. One more entry lets seven squares be read as a
  // word.
  const std::vector<Access>& all_open() const { return all_open_; }

 private:
  struct Facts {
    std::int16_t points = 0;
    std::int16_t to_twin = 0;
    int remoteness = 0;
  };

  Square square_of(Cell cell) const {
    const Grid inner{frame_.rows - 2 * kMargin, frame_.columns - 2 * kMargin};
    return frame_.cell_at(inner.row_of(cell) + kMargin, inner.column_of(cell) + kMargin);
  }

  Square finish() const {
    const int quarter = (frame_.rows + 2 * (kMargin - 1)) / 4;
    const auto far_side = [&](int line) { return 2 * line < frame_.rows ? frame_.rows - 1 - quarter : quarter; };
    return frame_.cell_at(far_side(frame_.row_of(start_)), far_side(frame_.column_of(start_)));
  }

  int distance(Square from, Square to) const {
    const int rows = frame_.row_of(from) - frame_.row_of(to);
    const int columns = frame_.column_of(from) - frame_.column_of(to);
    return static_cast<int>(kCellLength * std::sqrt(rows * rows + columns * columns));
  }

  void add(const Input& input, Cell cell, Square last) {
    const Square square = square_of(cell);
    all_open_[square] = Access::kOpen;
    facts_[square].points = static_cast<std::int16_t>(input.points[cell]);
    facts_[square].remoteness = distance(square, last);
    const auto continues = [&](int cells_back, int squares_back) {
      if (all_open_[square - squares_back] == Access::kClosed) return false;
      if (input.tile[cell - cells_back] != input.tile[cell]) return false;
      facts_[square].to_twin = static_cast<std::int16_t>(-squares_back);
      facts_[square - squares_back].to_twin = static_cast<std::int16_t>(squares_back);
      return true;
    };
    if (!continues(1, 1) && !continues(input.size, frame_.columns)) ++tile_count_;
  }

  Grid frame_;
  std::array<int, 4> steps_;
  Square start_;
  int tile_count_ = 0;
  std::vector<Facts> facts_;
  std::vector<Access> all_open_;
};

}  // namespace ahc::tiles
