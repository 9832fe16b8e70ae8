// A whole walk, as annealing changes it: its squares in order, which squares it closes, and its score.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "core/internal/debug_build.hpp"
#include "tiles/answer.hpp"
#include "tiles/board.hpp"

namespace ahc::tiles {

class Route {
 public:
  // The board must outlive the route.
  Route(const Board& board, const Answer& answer) : board_(&board), squares_{board.start()}, access_(board.all_open()) {
    for (const Direction direction : answer) {
      squares_.push_back(board.neighbour(squares_.back(), direction));
      precondition(access_[squares_.back()] != Access::kClosed, "the answer stays on the board");
    }
    score_ = set_tiles(squares_, Access::kClosed);
  }

  const Board& board() const { return *board_; }
  std::span<const Square> squares() const { return squares_; }
  int size() const { return static_cast<int>(squares_.size()); }
  Square operator[](int place) const { return squares_[place]; }
  const std::vector<Access>& access() const { return access_; }
  bool is_open(Square square) const { return access_[square] == Access::kOpen; }
  Answer answer() const { return answer_from_cells(board_->frame(), squares_); }

  std::int64_t score() const { return score_; }

  // As the judge scores: 0 for a walk that jumps, leaves the board or steps on a tile twice.
  std::int64_t recomputed_score() const {
    std::vector<Access> access = board_->all_open();
    std::int64_t score = 0;
    for (int place = 0; const Square square : squares_) {
      const bool follows = place == 0 ? square == board_->start() : board_->are_neighbours(square, squares_[place - 1]);
      if (!follows || access[square] == Access::kClosed) return 0;
      access[square] = Access::kClosed;
      access[board_->twin(square)] = Access::kClosed;
      score += board_->points(square);
      ++place;
    }
    return score;
  }

  // For a move that is trying things out, and will put each tile back.
  void set_tile(Square square, Access access) {
    access_[square] = access;
    access_[board_->twin(square)] = access;
  }

  // Returns the squares' points.
  int set_tiles(std::span<const Square> squares, Access access) {
    int points = 0;
    for (const Square square : squares) {
      set_tile(square, access);
      points += board_->points(square);
    }
    return points;
  }

  // The three steps of a change. Every old stretch is taken out before a new one goes in, since they trade tiles.
  void take_out(int first, int count) {
    score_ -= set_tiles(squares().subspan(first, count), Access::kOpen);
    squares_.erase(squares_.begin() + first, squares_.begin() + first + count);
  }

  void reverse(int first, int end) { std::reverse(squares_.begin() + first, squares_.begin() + end); }

  void put_in(int first, std::span<const Square> stretch) {
    score_ += set_tiles(stretch, Access::kClosed);
    squares_.insert(squares_.begin() + first, stretch.begin(), stretch.end());
  }

 private:
  const Board* board_;
  std::vector<Square> squares_;
  std::vector<Access> access_;
  int score_ = 0;
};

}  // namespace ahc::tiles
