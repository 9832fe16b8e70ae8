// Lays out one pass over the floor: parallel strips that overlap, shifted at random, each cut into windows.
// O(1) for each window.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "core/random.hpp"
#include "tiles/strip/window.hpp"

namespace ahc::tiles::strip {

struct PassShape {
  int columns;  // of a window, across its strip
  int rows;
  bool upright;  // the strips run from top to bottom
};

// Where stretches of `length` begin that cover a line of `size`, at most `stride` apart.
inline std::vector<int> covering_offsets(int size, int length, int stride, Rng& rng) {
  std::vector<int> offsets{0};
  for (int offset = rng.between(1, stride); offset < size - length; offset += stride) offsets.push_back(offset);
  if (length < size) offsets.push_back(size - length);
  return offsets;
}

// The strips come in order from one edge of the floor, so each can carry on what the one before began.
inline std::vector<Window> lay_out_pass(const Floor& floor, PassShape shape, Rng& rng) {
  const int columns = std::min(shape.columns, floor.size);
  const int rows = std::min(shape.rows, floor.size);
  // A window's border is fixed, so it must come to lie well inside another.
  const int strip_stride = (columns + 1) / 2;
  const int window_stride = std::max(rows - columns, (rows + 1) / 2);
  std::vector<Window> windows;
  for (const int across : covering_offsets(floor.size, columns, strip_stride, rng)) {
    for (const int along : covering_offsets(floor.size, rows, window_stride, rng)) {
      const Direction horizontal = rng.chance(0.5) ? Direction::kLeft : Direction::kRight;
      const Direction vertical = rng.chance(0.5) ? Direction::kUp : Direction::kDown;
      windows.push_back(shape.upright ? Window{{along, across, rows, columns}, horizontal, vertical}
                                      : Window{{across, along, columns, rows}, vertical, horizontal});
    }
  }
  if (rng.chance(0.5)) std::ranges::reverse(windows);
  return windows;
}

// Arranges a pass so that a new path can grow over the whole floor: the windows nearest to the start come first.
// Each is swept away from the start, since a beam that begins far from the path seldom manages to join it.
inline void arrange_outward(std::vector<Window>& windows, const Floor& floor) {
  const int row = floor.start / floor.size;
  const int column = floor.start % floor.size;
  for (Window& window : windows) {
    const Rectangle& area = window.area;
    if (is_horizontal(window.down)) {
      window.down = column < area.left + area.width / 2 ? Direction::kRight : Direction::kLeft;
    } else {
      window.down = row < area.top + area.height / 2 ? Direction::kDown : Direction::kUp;
    }
  }
  const auto gap = [](int point, int first, int length) {
    return std::abs(point - std::clamp(point, first, first + length - 1));
  };
  std::ranges::stable_sort(windows, {}, [&](const Window& window) {
    return gap(row, window.area.top, window.area.height) + gap(column, window.area.left, window.area.width);
  });
}

}  // namespace ahc::tiles::strip
