// Two paths over one floor differ in separate patches. A path can take over any patch of the other's, provided that
// no loop splits off. Finding the patches costs O(cells), and trying one costs a Path::rewire().
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/budget.hpp"
#include "tiles/strip/path.hpp"

namespace ahc::tiles::strip {

// Lists the cells that must change together with `origin`, and returns the points that they gain.
// They are tied by a side that only one path uses, by being halves of one tile, or by being the two paths' ends.
inline int list_patch(const Floor& floor, const Path& path, const Path& donor, Cell origin,
                      std::vector<Change>& changes, std::vector<std::uint8_t>& is_listed) {
  const auto tie = [&](Cell cell) {
    if (is_listed[cell] != 0) return;
    is_listed[cell] = 1;
    changes.push_back({cell, donor.sides(cell)});
  };
  const auto growth = [&](Cell cell) { return int{donor.walks(cell)} - int{path.walks(cell)}; };
  int gain = 0;
  std::size_t next = changes.size();
  for (tie(origin); next < changes.size(); ++next) {
    const Cell cell = changes[next].cell;
    gain += growth(cell) * floor.points[cell];
    for (unsigned sides = path.sides(cell) ^ donor.sides(cell); sides != 0; sides &= sides - 1) {
      tie(floor.beyond(cell, lowest(sides)));
    }
    if (growth(cell) * growth(floor.twin(cell)) < 0) tie(floor.twin(cell));
    if (cell == path.end()) tie(donor.end());
    if (cell == donor.end()) tie(path.end());
  }
  return gain;
}

// Moves into `path` the patches in which `donor` has more points, as far as they fit and the budget lasts.
inline void take_gains(const Floor& floor, Path& path, const Path& donor, const Budget& budget) {
  std::vector<std::uint8_t> is_listed(floor.cells());
  std::vector<Change> changes;
  changes.reserve(floor.cells());  // a cell is listed at most once, so the patches stay valid
  std::vector<std::span<const Change>> patches;
  for (Cell cell = 0; cell < floor.cells(); ++cell) {
    if (path.sides(cell) == donor.sides(cell) || is_listed[cell] != 0) continue;
    const std::size_t first = changes.size();
    if (list_patch(floor, path, donor, cell, changes, is_listed) > 0)
      patches.emplace_back(changes.data() + first, changes.size() - first);
  }
  // A patch that would split off a loop may fit once another has changed how the strands connect.
  const auto take = [&](std::span<const Change> patch) { return !budget.exhausted() && path.rewire(patch); };
  while (std::erase_if(patches, take) > 0) continue;
}

}  // namespace ahc::tiles::strip
