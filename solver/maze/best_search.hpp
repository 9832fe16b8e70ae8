// The default strategy: whichever search needs fewer waves, one for each place or one for each set of keys.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <optional>

#include "maze/multi_source.hpp"
#include "maze/place_search.hpp"

namespace ahc::maze {

// How many sets of keys a walker may come to hold, taking those with the same future for one.
inline std::size_t key_set_count(const Maze& maze) {
  const int kinds = std::popcount(maze.key_kinds & ~maze.settled(0));
  if (!maze.doors.empty()) return std::size_t{1} << kinds;
  std::size_t sets = 1;  // all those that are enough
  std::size_t sets_of_size = 1;
  for (int size = 0; size < std::min(kinds, maze.keys_needed); ++size) {
    sets += sets_of_size;
    sets_of_size = sets_of_size * (kinds - size) / (size + 1);
  }
  return sets;
}

inline std::optional<Route> best_search(const Maze& maze, const search::Limits& limits, Detail detail) {
  constexpr std::size_t kMostKeySets = 4096;  // past this, only A* has a hope
  constexpr std::size_t kMostPlaces = 512;    // past this, A* over a dense graph costs more than the waves do
  const std::size_t key_sets = key_set_count(maze);
  const std::size_t places = PlaceGraph::keys_and_doors_of(maze).size();
  const bool by_places = key_sets > kMostKeySets || places < std::min(key_sets, kMostPlaces);
  return (by_places ? place_search : multi_source_search)(maze, limits, detail);
}

}  // namespace ahc::maze
