// A breadth-first wave through a maze, for a walker whose keys do not change. It moves a block of 64 cells at a time,
// with no branch on what it finds there. A step costs O(blocks that the front is in); a restart O(blocks + doors).
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include "maze/blocks.hpp"
#include "maze/model.hpp"

namespace ahc::maze {

class Wave {
 public:
  // The maze must outlive the wave.
  explicit Wave(const Maze& maze)
      : maze_(&maze),
        blocks_(maze.grid),
        free_(blocks_.free_cells(maze.squares)),
        front_(free_.size()),
        portals_(maze.portals.size() > 1 ? blocks_.set_of(maze.portals) : CellSet()) {}

  const Maze& maze() const { return *maze_; }
  const Blocks& blocks() const { return blocks_; }

  // At most what a wave and a search's sets of cells take together.
  static std::size_t bytes_for(const Maze& maze) {
    constexpr std::size_t kWordsPerBlock = 14;
    return Blocks(maze.grid).count() * kWordsPerBlock * sizeof(Bits);
  }

  // Forgets everything, and keeps the wave to these cells.
  void restart_within(const CellSet& open) {
    for (std::size_t i = 0; i < active_count_; ++i) front_[active_[i]] = 0;
    active_count_ = 0;
    portal_entered_ = kNoCell;
    unreached_ = open;
  }

  // Forgets everything, and opens the doors of the keys `held`.
  void restart(KeySet held) {
    restart_within(free_);
    for (const Cell door : maze_->doors) {
      if (maze_->squares[door].admits(held)) blocks_.insert(unreached_, door);
    }
  }

  // Adds a cell to the front, unless it is closed or the wave has been there.
  void add_source(Cell cell) { add_to_front(blocks_.block_of(cell), blocks_.bit_of(cell)); }

  bool is_spent() const { return active_count_ == 0; }

  // After a restart, these are all the cells that the wave may enter.
  const CellSet& unreached() const { return unreached_; }

  // Whether `advance` has met the cell. Also true for a wall or a closed door.
  bool has_passed(Cell cell) const { return !blocks_.contains(unreached_, cell); }

  // The portal from which the wave jumped to all the others; kNoCell until it has.
  Cell portal_entered() const { return portal_entered_; }

  // Calls `meet(block, cells)` for each part of the front, and moves the cells that it returns one step on.
  template <class Meet>
  void advance(Meet meet) {
    if (!portals_.empty() && portal_entered_ == kNoCell) jump_if_on_portal();
    const std::size_t moving_count = active_count_;
    constexpr std::size_t kBlocksReachedFromOne = 5;
    reserve(moving_count * kBlocksReachedFromOne);
    move_within_blocks(meet);
    move_between_blocks(moving_count);
  }

 private:
  struct Part {
    Block block;
    Bits cells;
  };

  // The loops below write a block to the list before they know whether it counts, so they need one entry to spare.
  void reserve(std::size_t blocks) {
    const std::size_t entries = std::min(blocks, free_.size()) + 1;
    if (active_.size() >= entries) return;
    active_.resize(entries);
    moving_.resize(entries);
  }

  void add_to_front(Block block, Bits cells) {
    cells &= unreached_[block];
    if (cells != 0 && front_[block] == 0) {
      reserve(active_count_ + 1);
      active_[active_count_++] = block;
    }
    front_[block] |= cells;
  }

  void jump_if_on_portal() {
    for (std::size_t i = 0; i < active_count_; ++i) {
      const Block block = active_[i];
      blocks_.for_each_cell(block, front_[block] & portals_[block], [&](Cell portal) { portal_entered_ = portal; });
    }
    if (portal_entered_ == kNoCell) return;
    for (Block block = 0; block < blocks_.count(); ++block) add_to_front(block, portals_[block]);
  }

  template <class Meet>
  void move_within_blocks(Meet& meet) {
    Bits* const front = front_.data();
    Bits* const unreached = unreached_.data();
    Block* const active = active_.data();
    Part* const moving = moving_.data();
    const std::size_t count = active_count_;
    std::size_t kept = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const Block block = active[i];
      const Bits left = unreached[block] & ~front[block];
      const Bits cells = meet(block, front[block]);
      const Bits beside = (cells & ~Blocks::kRightColumn) << 1 | (cells & ~Blocks::kLeftColumn) >> 1 |
                          cells << Blocks::kSide | cells >> Blocks::kSide;
      moving[i] = {block, cells};
      unreached[block] = left;
      front[block] = beside & left;
      active[kept] = block;
      kept += (beside & left) != 0;
    }
    active_count_ = kept;
  }

  void move_between_blocks(std::size_t moving_count) {
    Bits* const front = front_.data();
    const Bits* const unreached = unreached_.data();
    Block* const active = active_.data();
    const int stride = blocks_.stride();
    std::size_t count = active_count_;
    const auto enter = [&](Block block, Bits cells) {
      const Bits before = front[block];
      const Bits after = before | (cells & unreached[block]);
      front[block] = after;
      active[count] = block;
      count += (after != 0) - (before != 0);
    };
    for (const auto [block, cells] : std::span(moving_.data(), moving_count)) {
      enter(block - stride, cells << Blocks::kTopToBottom);
      enter(block + stride, cells >> Blocks::kTopToBottom);
      enter(block - 1, (cells & Blocks::kLeftColumn) << Blocks::kAcross);
      enter(block + 1, (cells & Blocks::kRightColumn) >> Blocks::kAcross);
    }
    active_count_ = count;
  }

  const Maze* maze_;
  Blocks blocks_;
  CellSet free_;
  CellSet unreached_;  // open cells that the front has not yet left
  CellSet front_;
  CellSet portals_;  // empty if there is nowhere to jump to
  Cell portal_entered_ = kNoCell;
  std::vector<Block> active_;  // the first `active_count_` are the blocks that the front is in
  std::size_t active_count_ = 0;
  std::vector<Part> moving_;
};

}  // namespace ahc::maze
