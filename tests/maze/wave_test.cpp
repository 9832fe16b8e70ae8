#include "maze/wave.hpp"

#include <gtest/gtest.h>

#include <vector>

#include "maze/random_mazes.hpp"

namespace ahc::maze {
namespace {

constexpr int kNever = 1'000'000;

std::vector<int> distances_by_relaxation(const Maze& maze, KeySet held) {
  std::vector<int> distance(maze.squares.size(), kNever);
  distance[maze.start] = 0;
  for (std::vector<int> before; before != distance;) {
    before = distance;
    for (Cell cell = 0; cell < maze.grid.cell_count(); ++cell) {
      for (const Direction direction : kDirections) {
        const Cell next = maze.grid.neighbour(cell, direction);
        if (next != kNoCell && maze.squares[next].admits(held))
          distance[next] = std::min(distance[next], distance[cell] + 1);
      }
    }
    for (const Cell from : maze.portals) {
      for (const Cell to : maze.portals) distance[to] = std::min(distance[to], distance[from]);
    }
  }
  return distance;
}

std::vector<int> distances_by_wave(Wave& wave, KeySet held) {
  std::vector<int> distance(wave.maze().squares.size(), kNever);
  wave.restart(held);
  wave.add_source(wave.maze().start);
  for (int steps = 0; !wave.is_spent(); ++steps) {
    wave.advance([&](Block block, Bits cells) {
      wave.blocks().for_each_cell(block, cells,
                                  [&](Cell cell) { EXPECT_EQ(std::exchange(distance.at(cell), steps), kNever); });
      return cells;
    });
  }
  return distance;
}

TEST(Wave, MeetsEachCellOnceAtItsDistance) {
  Rng rng(0);
  for (const Format& format : kFormats) {
    for (int i = 0; i < 60; ++i) {
      const Maze maze = random_maze(rng, format, 34);
      Wave wave(maze);
      for (const KeySet held : {0b00101U, 0b11010U}) {
        ASSERT_EQ(distances_by_wave(wave, held), distances_by_relaxation(maze, held)) << to_text(maze, format);
      }
    }
  }
}

}  // namespace
}  // namespace ahc::maze
