// Cells of a rectangular grid, numbered row by row, and the four steps between them.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "core/internal/debug_build.hpp"

namespace ahc {

using Cell = int;
inline constexpr Cell kNoCell = -1;

enum class Direction : std::uint8_t { kUp, kDown, kLeft, kRight };

inline constexpr std::array kDirections{Direction::kUp, Direction::kDown, Direction::kLeft, Direction::kRight};
inline constexpr std::string_view kDirectionLetters = "UDLR";

constexpr Direction opposite(Direction direction) { return static_cast<Direction>(static_cast<int>(direction) ^ 1); }

constexpr char letter_of(Direction direction) { return kDirectionLetters[static_cast<std::size_t>(direction)]; }

constexpr std::optional<Direction> direction_of(char letter) {
  const std::size_t index = kDirectionLetters.find(letter);
  if (index == std::string_view::npos) return std::nullopt;
  return kDirections[index];
}

struct Grid {
  int rows = 0;
  int columns = 0;

  constexpr int cell_count() const { return rows * columns; }
  constexpr Cell cell_at(int row, int column) const { return row * columns + column; }
  constexpr int row_of(Cell cell) const { return cell / columns; }
  constexpr int column_of(Cell cell) const { return cell % columns; }
  constexpr bool contains(int row, int column) const {
    return row >= 0 && row < rows && column >= 0 && column < columns;
  }

  // kNoCell past the edge. Costs a division, so a hot loop keeps a table of these.
  constexpr Cell neighbour(Cell cell, Direction direction) const {
    const int row = row_of(cell) + (direction == Direction::kDown) - (direction == Direction::kUp);
    const int column = column_of(cell) + (direction == Direction::kRight) - (direction == Direction::kLeft);
    return contains(row, column) ? cell_at(row, column) : kNoCell;
  }

  constexpr Direction direction_between(Cell from, Cell to) const {
    precondition(to == from - columns || to == from + columns || to == from - 1 || to == from + 1,
                 "the cells are neighbours");
    if (to == from - columns) return Direction::kUp;
    if (to == from + columns) return Direction::kDown;
    return to < from ? Direction::kLeft : Direction::kRight;
  }

  bool operator==(const Grid&) const = default;
};

}  // namespace ahc
