// A rectangle of the floor, seen in one of eight orientations: the sweep takes its rows one by one, left to right.
#pragma once

#include "core/grid.hpp"
#include "tiles/strip/floor.hpp"

namespace ahc::tiles::strip {

struct Rectangle {
  int top;
  int left;
  int height;
  int width;

  bool contains(int row, int column) const {
    return row >= top && row < top + height && column >= left && column < left + width;
  }
};

constexpr bool is_horizontal(Direction direction) {
  return direction == Direction::kLeft || direction == Direction::kRight;
}

struct Window {
  int columns() const { return is_horizontal(right) ? area.width : area.height; }
  int rows() const { return is_horizontal(right) ? area.height : area.width; }

  bool contains(const Floor& floor, Cell cell) const { return area.contains(cell / floor.size, cell % floor.size); }

  // Where the sweep begins.
  Cell corner(const Floor& floor) const {
    const bool at_bottom = right == Direction::kUp || down == Direction::kUp;
    const bool at_right = right == Direction::kLeft || down == Direction::kLeft;
    return (area.top + (at_bottom ? area.height - 1 : 0)) * floor.size + area.left + (at_right ? area.width - 1 : 0);
  }

  Rectangle area;
  Direction right = Direction::kRight;  // what the sweep calls right, on the floor
  Direction down = Direction::kDown;    // at a right angle to it
};

}  // namespace ahc::tiles::strip
