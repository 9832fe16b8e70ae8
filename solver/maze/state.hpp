// A walker in a maze: a cell and the keys held. Every operation is O(1), but for listing the portals from the hub.
// All portals meet in one hub, so a search expands them once per key set, not once per portal.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include "core/grid.hpp"
#include "maze/model.hpp"

namespace ahc::maze {

class State {
 public:
  // The cell to go to, or kHub.
  using Action = Cell;
  static constexpr Cell kHub = -1;

  // The maze must outlive the state.
  explicit State(const Maze& maze) : maze_(&maze), cell_(maze.start) {}

  // The game ends at the goal. Short of it, a walker that can move at all can walk for ever.
  template <class Visit>
  void for_each_action(Visit&& visit) const {
    if (cell_ == kHub) {
      for (const Cell portal : maze_->portals) visit(portal);
      return;
    }
    if (is_answer()) return;
    for (const Direction direction : kDirections) {
      const Cell next = maze_->grid.neighbour(cell_, direction);
      if (next != kNoCell && maze_->squares[next].admits(held_)) visit(next);
    }
    if (maze_->squares[cell_].is(Terrain::kPortal) && maze_->portals.size() > 1) visit(kHub);
  }

  int cost(Action action) const { return cell_ == kHub || action == kHub ? 0 : 1; }

  void apply(Action action) {
    steps_ += cost(action);
    cell_ = action;
    if (action != kHub) held_ |= maze_->squares[action].gives();
  }

  std::int64_t score() const { return -steps_; }
  bool is_answer() const { return cell_ != kHub && maze_->is_goal(cell_, held_); }

  std::size_t index() const { return held_ * position_count() + static_cast<std::size_t>(cell_ - kHub); }
  std::size_t index_count() const { return position_count() << std::bit_width(maze_->key_kinds); }

  const Maze& maze() const { return *maze_; }
  Cell cell() const { return cell_; }
  KeySet held() const { return held_; }

  bool operator==(const State&) const = default;

 private:
  std::size_t position_count() const { return maze_->squares.size() + 1; }

  const Maze* maze_;
  Cell cell_;
  KeySet held_ = 0;
  int steps_ = 0;
};

}  // namespace ahc::maze
