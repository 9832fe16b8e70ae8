// Makes random mazes. The same seed and recipe give the same maze on every machine. O(cells).
#pragma once

#include "maze/format.hpp"
#include "support/vocabulary.hpp"

namespace ahc::maze {

enum class Style : std::uint8_t { kOpen, kCorridors, kCycles, kVault };

struct Recipe {
  Format format;
  int size = 0;  // cells along a side
  Style style = Style::kOpen;
  double walls = 0;  // the share of walls, in the open style
  int cycles = 0;    // walls knocked through, in the style of that name
  int kinds = 1;
  int keys = 0;  // keys and doors take the kinds in turn
  int doors = 0;
  int portals = 0;
  int needed = 0;  // the gems format's K
};

// A maze is laid out so that it can be solved; then about one in ten has something that its goal needs walled in.
// Throws InputError if the recipe asks for more than the maze can hold.
Maze generate_maze(Seed seed, const Recipe& recipe);

// From the `--set` values. Throws InputError for an unknown key, a value out of range, or a setting that the format or
// style has no use for.
Recipe recipe_from(const KeyValues& given);

// Every value, so that two recipes have the same text only if they make the same mazes.
std::string to_string(const Recipe& recipe);

}  // namespace ahc::maze
