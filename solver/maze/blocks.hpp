// A grid cut into blocks of 8 x 8 cells, so that a set of cells is one 64-bit word for each block.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include "core/grid.hpp"
#include "maze/model.hpp"

namespace ahc::maze {

using Block = int;

// Some cells of one block. A byte is a row, and its lowest bit is the leftmost cell.
using Bits = std::uint64_t;

// By block.
using CellSet = std::vector<Bits>;

// The blocks are numbered row by row, inside a frame of empty ones, so that each real block has four neighbours.
class Blocks {
 public:
  static constexpr int kSide = 8;
  static constexpr Bits kLeftColumn = 0x0101010101010101;
  static constexpr Bits kRightColumn = kLeftColumn << (kSide - 1);
  static constexpr int kAcross = kSide - 1;             // the shift from one of those columns to the other
  static constexpr int kTopToBottom = kSide * kAcross;  // and from the top row to the bottom one

  explicit Blocks(Grid grid) : grid_(grid), stride_(blocks_for(grid.columns) + 1) {}

  // From a block to the one below.
  int stride() const { return stride_; }
  int count() const { return (blocks_for(grid_.rows) + 2) * stride_; }

  Block block_of(Cell cell) const { return block_at(grid_.row_of(cell), grid_.column_of(cell)); }
  Bits bit_of(Cell cell) const {
    return Bits{1} << (grid_.row_of(cell) % kSide * kSide + grid_.column_of(cell) % kSide);
  }

  bool contains(const CellSet& set, Cell cell) const { return (set[block_of(cell)] & bit_of(cell)) != 0; }
  void insert(CellSet& set, Cell cell) const { set[block_of(cell)] |= bit_of(cell); }
  void erase(CellSet& set, Cell cell) const { set[block_of(cell)] &= ~bit_of(cell); }

  CellSet set_of(std::span<const Cell> cells) const {
    CellSet set(count());
    for (const Cell cell : cells) insert(set, cell);
    return set;
  }

  template <class Visit>
  void for_each_cell(Block block, Bits cells, Visit visit) const {
    for (; cells != 0; cells &= cells - 1) {
      const int bit = std::countr_zero(cells);
      visit(grid_.cell_at((block / stride_ - 1) * kSide + bit / kSide, block % stride_ * kSide + bit % kSide));
    }
  }

  // The blocks in which some of these cells have a neighbour.
  template <class Visit>
  void for_each_block_beside(Block block, Bits cells, Visit visit) const {
    if (cells << kTopToBottom != 0) visit(block - stride_);
    if (cells >> kTopToBottom != 0) visit(block + stride_);
    if ((cells & kLeftColumn) != 0) visit(block - 1);
    if ((cells & kRightColumn) != 0) visit(block + 1);
  }

  // The cells of a real block that have two or more neighbours in the set.
  Bits with_two_neighbours(const CellSet& set, Block block) const {
    const Bits own = set[block];
    const Bits up = own << kSide | set[block - stride_] >> kTopToBottom;
    const Bits down = own >> kSide | set[block + stride_] << kTopToBottom;
    const Bits left = (own & ~kRightColumn) << 1 | (set[block - 1] & kRightColumn) >> kAcross;
    const Bits right = (own & ~kLeftColumn) >> 1 | (set[block + 1] & kLeftColumn) << kAcross;
    return (up & down) | (left & right) | ((up | down) & (left | right));
  }

  // Every cell that is neither a wall nor a door.
  CellSet free_cells(const std::vector<Square>& squares) const {
    CellSet set(count());
    const int whole_blocks = grid_.columns / kSide;
    for (int row = 0; row < grid_.rows; ++row) {
      const Square* const line = &squares[grid_.cell_at(row, 0)];
      Bits* const blocks = &set[block_at(row, 0)];
      const int shift = row % kSide * kSide;
      for (int i = 0; i < whole_blocks; ++i) blocks[i] |= free_among(line + i * kSide, kSide) << shift;
      blocks[whole_blocks] |= free_among(line + whole_blocks * kSide, grid_.columns % kSide) << shift;
    }
    return set;
  }

 private:
  static int blocks_for(int cells) { return (cells + kSide - 1) / kSide; }

  Block block_at(int row, int column) const { return (row / kSide + 1) * stride_ + column / kSide; }

  // One bit for each of up to eight squares. The product gathers the lowest bit of every byte in the top byte.
  static Bits free_among(const Square* squares, int count) {
    static_assert(sizeof(Square) == 1 && std::endian::native == std::endian::little);
    constexpr std::uint64_t kBarrierBits = 0x0101010101010101;
    constexpr std::uint64_t kGather = 0x0102040810204080;
    std::uint64_t codes = kBarrierBits;
    std::memcpy(&codes, squares, count);
    return (~codes & kBarrierBits) * kGather >> 56;
  }

  Grid grid_;
  int stride_;
};

}  // namespace ahc::maze
