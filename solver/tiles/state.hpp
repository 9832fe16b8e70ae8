// A walk in progress: where it stands, which squares are closed, and its score. Every operation but a copy is O(1).
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <memory>
#include <vector>

#include "core/grid.hpp"
#include "core/random.hpp"
#include "tiles/board.hpp"
#include "tiles/input.hpp"

namespace ahc::tiles {

class State {
 public:
  using Action = Direction;

  // Stands on the start. Copies share one Board.
  explicit State(const Input& input)
      : board_(std::make_shared<const Board>(input)), access_(board_->all_open()), open_tiles_(board_->tile_count()) {
    step_on(board_->start());
  }

  const Board& board() const { return *board_; }
  Square position() const { return position_; }
  bool is_open(Square square) const { return access_[square] == Access::kOpen; }

  int open_neighbours(Square square) const {
    const int row = board_->frame().columns;
    return is_open(square - row) + is_open(square + row) + is_open(square - 1) + is_open(square + 1);
  }

  template <class Visit>
  void for_each_action(Visit visit) const {
    unsigned open = board_->open_directions(access_, position_);
    for (; open != 0; open &= open - 1) visit(static_cast<Direction>(std::countr_zero(open)));
  }

  // Returns the square left, which undo() takes.
  Square apply(Direction direction) {
    const Square left = position_;
    step_on(board_->neighbour(left, direction));
    return left;
  }

  void undo(Square left) {
    set_tile(position_, Access::kOpen);
    score_ -= board_->points(position_);
    ++open_tiles_;
    position_ = left;
  }

  std::int64_t score() const { return score_; }
  static bool is_answer() { return true; }
  std::uint64_t hash() const { return closed_hash_ + position_; }
  std::uint64_t key() const { return position_; }
  int turns_left() const { return open_tiles_; }

  bool operator==(const State&) const = default;

 private:
  void step_on(Square square) {
    position_ = square;
    set_tile(square, Access::kClosed);
    score_ += board_->points(square);
    --open_tiles_;
  }

  // Precondition: this changes the tile's access.
  void set_tile(Square square, Access access) {
    const Square twin = board_->twin(square);
    access_[square] = access;
    access_[twin] = access;
    closed_hash_ ^= mix_bits(std::min(square, twin));
  }

  std::shared_ptr<const Board> board_;
  std::vector<Access> access_;
  std::uint64_t closed_hash_ = 0;
  Square position_ = 0;
  int score_ = 0;
  int open_tiles_;
};

}  // namespace ahc::tiles
