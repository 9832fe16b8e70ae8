// A path from the board's start, kept as the sides it uses in each cell, and the order of those cells.
// Rewiring k cells costs O(k log k) and one splice of the Order, however long the path is.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "core/internal/debug_build.hpp"
#include "tiles/strip/floor.hpp"
#include "tiles/strip/order.hpp"

namespace ahc::tiles::strip {

struct Change {
  Cell cell;
  Sides sides;
};

class Path {
 public:
  // The path that stays on the start cell.
  explicit Path(const Floor& floor)
      : floor_(&floor),
        score_(floor.points[floor.start]),
        sides_(floor.cells()),
        pending_(floor.cells(), kUnchanged),
        order_(floor.cells(), floor.start) {}

  int score() const { return score_; }
  int length() const { return order_.size(); }
  Cell end() const { return order_.back(); }
  Sides sides(Cell cell) const { return sides_[cell]; }

  bool walks(Cell cell) const { return is_walked(cell, sides_[cell]); }
  std::vector<Cell> cells() const { return order_.cells(); }

  // How many steps come before a walked cell.
  int rank(Cell cell) const { return order_.rank(cell); }

  // Gives the cells their new sides, unless that would split off a loop.
  // The new sides must have one loose end besides the start.
  bool rewire(std::span<const Change> changes) {
    int new_length = length();
    int new_score = score_;
    cuts_.clear();
    for (const auto [cell, sides] : changes) {
      const int growth = int{is_walked(cell, sides)} - int{walks(cell)};
      new_length += growth;
      new_score += growth * floor_->points[cell];
      pending_[cell] = sides;
      if (walks(cell)) cuts_.push_back({rank(cell), cell});
    }
    std::ranges::sort(cuts_, {}, &Cut::rank);
    const bool is_one_path = trace_pieces() == new_length;
    for (const Change& change : changes) pending_[change.cell] = kUnchanged;
    if (!is_one_path) return false;
    for (const auto [cell, sides] : changes) sides_[cell] = sides;
    order_.splice(pieces_);
    score_ = new_score;
    return true;
  }

 private:
  static constexpr Sides kUnchanged = 0xFF;

  // A changed cell of the old path.
  struct Cut {
    int rank;
    Cell cell;
  };

  // The walk through the new path is in `cell`, which it entered through `entry`.
  struct Walker {
    Cell cell;
    Sides entry;
  };

  bool is_walked(Cell cell, Sides sides) const { return sides != 0 || cell == floor_->start; }

  // Walks the new path from the start, leaping over unchanged stretches. Returns the number of cells on it.
  int trace_pieces() {
    pieces_.clear();
    Walker walker{floor_->start, 0};
    if (pending_[walker.cell] == kUnchanged) walker = leap(0, cuts_.begin(), true);
    while (walker.cell != kNoCell) {
      pieces_.push_back({.cell = walker.cell});
      walker = leave(walker);
    }
    int count = 0;
    for (const Order::Piece& piece : pieces_) count += piece.size();
    return count;
  }

  // Goes from a changed cell to the next changed cell on the new path.
  Walker leave(Walker walker) {
    const unsigned exit = pending_[walker.cell] & ~walker.entry;
    if (exit == 0) return {kNoCell, 0};
    const Cell next = floor_->beyond(walker.cell, lowest(exit));
    precondition((pending_[next] & bit(opposite(lowest(exit)))) != 0, "neighbours agree on their common side");
    if (pending_[next] != kUnchanged) return {next, bit(opposite(lowest(exit)))};
    const int first = rank(next);
    return leap(first, std::ranges::upper_bound(cuts_, first, {}, &Cut::rank), first > rank(walker.cell));
  }

  // Takes the unchanged stretch that begins at rank `first` and lies just before the cut `above`.
  Walker leap(int first, std::vector<Cut>::const_iterator above, bool forward) {
    if (forward && above == cuts_.end()) {
      pieces_.push_back({.first = first, .last = length() - 1});
      return {kNoCell, 0};
    }
    const Cut& cut = forward ? *above : *(above - 1);
    const int last = forward ? cut.rank - 1 : cut.rank + 1;
    pieces_.push_back({.first = first, .last = last});
    const Direction side = lowest(sides_[cut.cell]);
    const bool came_through_side = rank(floor_->beyond(cut.cell, side)) == last;
    return {cut.cell, came_through_side ? bit(side) : static_cast<Sides>(sides_[cut.cell] & ~bit(side))};
  }

  const Floor* floor_;
  int score_;
  std::vector<Sides> sides_;
  std::vector<Sides> pending_;  // the new sides during rewire()
  Order order_;
  std::vector<Cut> cuts_;
  std::vector<Order::Piece> pieces_;
};

}  // namespace ahc::tiles::strip
