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

class Recombiner {
 public:
  explicit Recombiner(const Floor& floor) : floor_(&floor), is_listed_(floor.cells()) {}

  // Moves into `path` the patches in which `donor` has more points, as far as they fit and the budget lasts.
  void take_gains(Path& path, const Path& donor, const Budget& budget) {
    list_gaining_patches(path, donor);
    // A patch that would split off a loop may fit once another has changed how the strands connect.
    const auto take = [&](const Patch& patch) {
      return !budget.exhausted() && path.rewire(std::span(changes_).subspan(patch.first, patch.size));
    };
    while (std::erase_if(patches_, take) > 0) continue;
  }

 private:
  struct Patch {
    std::size_t first;  // in changes_
    std::size_t size;
  };

  void list_gaining_patches(const Path& path, const Path& donor) {
    changes_.clear();
    patches_.clear();
    for (Cell cell = 0; cell < floor_->cells(); ++cell) {
      if (path.sides(cell) == donor.sides(cell) || is_listed_[cell] != 0) continue;
      const std::size_t first = changes_.size();
      if (list_patch(path, donor, cell) > 0) patches_.push_back({first, changes_.size() - first});
    }
    for (const Change& change : changes_) is_listed_[change.cell] = 0;
  }

  // Lists the cells that must change together with `origin`, and returns the points that they gain.
  // They are tied by a side that only one path uses, by being halves of one tile, or by being the two paths' ends.
  int list_patch(const Path& path, const Path& donor, Cell origin) {
    const auto tie = [&](Cell cell) {
      if (is_listed_[cell] != 0) return;
      is_listed_[cell] = 1;
      changes_.push_back({cell, donor.sides(cell)});
    };
    const auto growth = [&](Cell cell) { return int{donor.walks(cell)} - int{path.walks(cell)}; };
    int gain = 0;
    std::size_t next = changes_.size();
    for (tie(origin); next < changes_.size(); ++next) {
      const Cell cell = changes_[next].cell;
      gain += growth(cell) * floor_->points[cell];
      for (unsigned sides = path.sides(cell) ^ donor.sides(cell); sides != 0; sides &= sides - 1) {
        tie(floor_->beyond(cell, lowest(sides)));
      }
      if (growth(cell) * growth(floor_->twin(cell)) < 0) tie(floor_->twin(cell));
      if (cell == path.end()) tie(donor.end());
      if (cell == donor.end()) tie(path.end());
    }
    return gain;
  }

  const Floor* floor_;
  std::vector<std::uint8_t> is_listed_;
  std::vector<Change> changes_;
  std::vector<Patch> patches_;
};

}  // namespace ahc::tiles::strip
