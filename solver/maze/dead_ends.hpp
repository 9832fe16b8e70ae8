// Splits a maze into its core and its dead ends. A dead end is a tree of corridors with one way in. Those that hold
// nothing are filled in. The others are listed as branches, which a route can only walk up and down.
// O(blocks + cells of the dead ends).
#pragma once

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>
#include <vector>

#include "maze/blocks.hpp"
#include "maze/model.hpp"

namespace ahc::maze {

// The kinds whose one key every route must pick up.
inline KeySet required_keys(const Maze& maze) {
  if (maze.keys_needed < std::popcount(maze.key_kinds)) return 0;
  KeySet seen = 0;
  KeySet repeated = 0;
  for (const Cell key : maze.keys) {
    repeated |= seen & maze.squares[key].gives();
    seen |= maze.squares[key].gives();
  }
  return seen & ~repeated;
}

class DeadEnds {
 public:
  // A corridor between two keys, doors or forks, with a required key at its `tip` or beyond.
  struct Branch {
    Cell tip;
    Cell base;
    int steps;
  };

  // Without a required key there can be no branch, and the whole maze is left as the core.
  DeadEnds(const Maze& maze, const Blocks& blocks, CellSet open)
      : maze_(&maze), blocks_(blocks), core_(std::move(open)) {
    const KeySet required = required_keys(maze);
    if (required == 0) return;

    CellSet kept = blocks_.set_of(maze.keys);
    for (const Cell exit : maze.exits) blocks_.insert(kept, exit);
    for (const Cell portal : maze.portals) blocks_.insert(kept, portal);
    blocks_.insert(kept, maze.start);
    fill_in(kept);

    std::vector<Cell> tips = maze.keys;
    std::erase_if(tips, [&](Cell key) { return (maze.squares[key].gives() & required) == 0; });
    for (const Cell key : tips) blocks_.erase(kept, key);
    for (const Cell key : tips) peel_from(key, kept);
  }

  // The open cells that are in no dead end. The start, the exits, the portals and any key that is not required are.
  const CellSet& core() const { return core_; }

  // Each comes before the branch that it grows from.
  const std::vector<Branch>& branches() const { return branches_; }

 private:
  // Removes every cell with fewer than two open neighbours, until there is none.
  void fill_in(const CellSet& kept) {
    std::vector<Block> pending(core_.size());
    std::iota(pending.begin(), pending.end(), 0);
    while (!pending.empty()) {
      const Block block = pending.back();
      pending.pop_back();
      const Bits before = core_[block];
      if (before == 0) continue;
      for (Bits tips = before; tips != 0; core_[block] &= ~tips) {
        tips = core_[block] & ~kept[block] & ~blocks_.with_two_neighbours(core_, block);
      }
      blocks_.for_each_block_beside(block, before & ~core_[block], [&](Block beside) { pending.push_back(beside); });
    }
  }

  // The cell's neighbour in the core, if it has just one.
  Cell only_neighbour(Cell cell) const {
    Cell only = kNoCell;
    for (const Direction direction : kDirections) {
      const Cell next = maze_->grid.neighbour(cell, direction);
      if (next == kNoCell || !blocks_.contains(core_, next)) continue;
      if (only != kNoCell) return kNoCell;
      only = next;
    }
    return only;
  }

  // Takes the corridor behind a key out of the core, as far as it leads nowhere else.
  void peel_from(Cell key, const CellSet& kept) {
    if (!blocks_.contains(core_, key)) return;
    Branch branch{key, key, 0};
    const auto end_branch = [&] {
      if (branch.steps > 0) branches_.push_back(branch);
      branch = {branch.base, branch.base, 0};
    };
    for (Cell next = 0; !blocks_.contains(kept, branch.base) && (next = only_neighbour(branch.base)) != kNoCell;) {
      blocks_.erase(core_, branch.base);
      branch = {branch.tip, next, branch.steps + 1};
      if (maze_->squares[next].is_landmark() || std::ranges::count(forks_, next) > 0) end_branch();
    }
    end_branch();
    forks_.push_back(branch.base);
  }

  const Maze* maze_;
  Blocks blocks_;
  CellSet core_;
  std::vector<Cell> forks_;  // where the peeling from a key stopped
  std::vector<Branch> branches_;
};

}  // namespace ahc::maze
