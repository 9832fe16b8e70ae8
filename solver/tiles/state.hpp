// A walk in progress: where it stands, which squares are closed, and its score. Every operation but a copy is O(1).
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <memory>
#include <vector>

#include "core/grid.hpp"
#include "core/internal/debug_build.hpp"
#include "core/random.hpp"
#include "tiles/board.hpp"
#include "tiles/input.hpp"
#include "tiles/outlook.hpp"

namespace ahc::tiles {

class State {
 public:
  using Action = Direction;
  static constexpr int kSight = Board::kMargin / 2;  // so that a square in sight can look round too

  // Stands on the start. Copies share one Board.
  explicit State(const Input& input)
      : board_(std::make_shared<const Board>(input)), access_(board_->all_open()), open_tiles_(board_->tile_count()) {
    step_on(board_->start());
  }

  const Board& board() const { return *board_; }
  const std::vector<Access>& access() const { return access_; }
  Square position() const { return position_; }
  bool is_open(Square square) const { return access_[square] == Access::kOpen; }

  int open_neighbours(Square square) const {
    const int row = board_->frame().columns;
    return is_open(square - row) + is_open(square + row) + is_open(square - 1) + is_open(square + 1);
  }

  // Of the 7 x 7 squares round this one.
  int closed_nearby(Square square) const {
    constexpr std::uint64_t kEachByte = 0x0101010101010101;
    std::uint64_t by_column = 0;
#pragma GCC unroll 7
    for (int row = -kSight; row <= kSight; ++row) by_column += nearby_row(square, row);
    return static_cast<int>(by_column * kEachByte >> 56);
  }

  // The 5 x 5 squares round this one, as one bit each.
  std::uint64_t view(Square square) const {
    constexpr auto kMiddleFive = std::bit_cast<std::uint64_t>(std::array<std::int8_t, 8>{0, -1, -1, -1, -1, -1, 0, 0});
    std::uint64_t bits = 0;
#pragma GCC unroll 5
    for (int row = 1 - kSight; row < kSight; ++row) bits = 2 * bits + nearby_row(square, row);
    return bits & kMiddleFive;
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
  // A byte for each of seven squares: 1 if it is closed.
  std::uint64_t nearby_row(Square square, int row) const {
    constexpr auto kSevenBytes = std::bit_cast<std::uint64_t>(std::array<std::uint8_t, 8>{1, 1, 1, 1, 1, 1, 1, 0});
    std::uint64_t bytes = 0;
    std::memcpy(&bytes, &access_[square + row * board_->frame().columns - kSight], sizeof bytes);
    return bytes & kSevenBytes;
  }

  void step_on(Square square) {
    position_ = square;
    set_tile(square, Access::kClosed);
    score_ += board_->points(square);
    --open_tiles_;
  }

  void set_tile(Square square, Access access) {
    precondition(access_[square] != access, "the tile's access changes");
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

// For the beam. Walks that stand on one square with the same view have nearly the same future, so only the best is
// kept. That leaves room for walks that really differ. On a board larger than 3 x 3, it can lose the optimum.
class NearsightedState : public State {
 public:
  using State::State;

  std::uint64_t hash() const { return mix_bits(view(position())) + position(); }
  const Outlook& outlook() const { return *outlook_; }

 private:
  std::shared_ptr<const Outlook> outlook_ = std::make_shared<const Outlook>(board());
};

}  // namespace ahc::tiles
