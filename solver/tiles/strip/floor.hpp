// The Input as the strip search wants it: each cell with its points and the side on which its tile goes on.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/grid.hpp"
#include "core/internal/debug_build.hpp"
#include "tiles/input.hpp"

namespace ahc::tiles::strip {

// A set of a cell's sides, one bit for each Direction.
using Sides = std::uint8_t;

constexpr Sides bit(Direction side) { return static_cast<Sides>(1 << static_cast<int>(side)); }

constexpr Direction lowest(unsigned sides) {
  precondition(sides != 0, "the set has a side");
  return static_cast<Direction>(std::countr_zero(sides));
}

struct Floor {
  explicit Floor(const Input& input)
      : size(input.size), start(input.start), points(input.points), seam(input.tile.size()) {
    for (Cell cell = 0; cell < cells(); ++cell) {
      for (const Direction side : {Direction::kDown, Direction::kRight}) {
        const Cell other = beyond(cell, side);
        if (other >= cells() || input.tile[other] != input.tile[cell]) continue;
        seam[cell] = bit(side);
        seam[other] = bit(opposite(side));
      }
    }
  }

  int cells() const { return size * size; }
  int stride(Direction side) const { return strides[static_cast<std::size_t>(side)]; }
  Cell beyond(Cell cell, Direction side) const { return cell + stride(side); }

  // The other half of a cell's tile; for a 1x1 tile, the cell itself.
  Cell twin(Cell cell) const { return seam[cell] == 0 ? cell : beyond(cell, lowest(seam[cell])); }

  int size;
  Cell start;
  std::array<int, 4> strides{-size, size, -1, 1};
  std::vector<int> points;
  std::vector<Sides> seam;  // the side between the halves of a pair; none on a 1x1 tile
};

}  // namespace ahc::tiles::strip
