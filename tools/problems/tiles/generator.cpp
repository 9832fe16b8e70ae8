#include "problems/tiles/generator.hpp"

#include <array>
#include <numeric>
#include <span>
#include <vector>

#include "problems/tiles/official_rng.hpp"

namespace ahc::tiles {
namespace {

// Each cell's partner, or kNoCell.
std::vector<Cell> pair_cells(const Grid& grid, OfficialRng& rng) {
  std::vector<Cell> order(grid.cell_count());
  std::iota(order.begin(), order.end(), 0);
  rng.shuffle(std::span(order));

  std::vector<Cell> partner(order.size(), kNoCell);
  for (const Cell cell : order) {
    if (partner[cell] != kNoCell) continue;
    std::array directions{Direction::kLeft, Direction::kRight, Direction::kUp, Direction::kDown};
    rng.shuffle(std::span(directions));
    for (const Direction direction : directions) {
      const Cell other = grid.neighbour(cell, direction);
      if (other == kNoCell || partner[other] != kNoCell) continue;
      partner[cell] = other;
      partner[other] = cell;
      break;
    }
  }
  return partner;
}

}  // namespace

Input generate_input(std::uint64_t seed, int size) {
  OfficialRng rng(seed);
  Input input;
  input.size = size;
  const Grid grid = input.grid();
  const auto start_row = static_cast<int>(rng.below_64(size));
  const auto start_column = static_cast<int>(rng.below_64(size));
  input.start = grid.cell_at(start_row, start_column);

  const std::vector<Cell> partner = pair_cells(grid, rng);
  int next_id = 0;
  for (Cell cell = 0; cell < grid.cell_count(); ++cell) {
    const bool is_second_half = partner[cell] != kNoCell && partner[cell] < cell;
    input.tile.push_back(is_second_half ? input.tile[partner[cell]] : next_id++);
    input.points.push_back(static_cast<int>(rng.below_32(kMostPoints + 1)));
  }
  return input;
}

}  // namespace ahc::tiles
