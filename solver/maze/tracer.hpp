// The fast searches find only when a route picks up each key. This fills in the cells between, from the goal backwards,
// with one wave for each leg.
#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <span>
#include <vector>

#include "core/internal/debug_build.hpp"
#include "maze/wave.hpp"
#include "search/exact.hpp"

namespace ahc::maze {

// A walker comes to the start, a key or the goal.
struct Arrival {
  int time;
  Cell cell;
  KeySet held_before;

  auto operator<=>(const Arrival&) const = default;
};

class Tracer {
 public:
  // `goal` ends a shortest route. The wave is the tracer's to use for as long as it lives.
  Tracer(Wave& wave, const Arrival& goal) : wave_(wave), head_(goal), backwards_{goal.cell} {}

  // How far back the route is known.
  const Arrival& head() const { return head_; }
  bool is_done() const { return head_.time == 0; }

  // Goes back to one of `earlier`, which are in order of time.
  void trace_leg(std::span<const Arrival> earlier, search::Limits& limits) {
    for (CellSet& ring : rings_) ring.assign(wave_.blocks().count(), 0);
    wave_.restart(head_.held_before);
    wave_.add_source(head_.cell);
    for (int distance = 0;; ++distance) {
      precondition(!wave_.is_spent(), "a shortest route came from one of the earlier arrivals");
      limits.spend();
      CellSet& ring = ring_at(distance);
      wave_.advance([&](Block block, Bits cells) {
        ring[block] |= cells;
        return cells;
      });
      for (const Arrival& arrival : std::ranges::equal_range(earlier, head_.time - distance, {}, &Arrival::time)) {
        if (wave_.blocks().contains(ring, arrival.cell)) return go_back_to(arrival, distance);
      }
    }
  }

  std::vector<Cell> cells() const { return {backwards_.rbegin(), backwards_.rend()}; }

 private:
  // Neighbours' distances differ by at most one, so the distance modulo 3 tells which is nearer.
  CellSet& ring_at(int distance) { return rings_[distance % rings_.size()]; }

  Cell neighbour_at(int distance, Cell cell) {
    for (const Direction direction : kDirections) {
      const Cell next = wave_.maze().grid.neighbour(cell, direction);
      if (next != kNoCell && wave_.blocks().contains(ring_at(distance), next)) return next;
    }
    return kNoCell;
  }

  void go_back_to(const Arrival& arrival, int distance) {
    std::vector<Cell> leg;
    for (Cell cell = arrival.cell; distance > 0;) {
      leg.push_back(cell);
      cell = neighbour_at(distance - 1, cell);
      if (cell == kNoCell) {
        cell = wave_.portal_entered();
      } else {
        --distance;
      }
    }
    backwards_.insert(backwards_.end(), leg.rbegin(), leg.rend());
    head_ = arrival;
  }

  Wave& wave_;
  Arrival head_;
  std::vector<Cell> backwards_;
  std::array<CellSet, 3> rings_;
};

}  // namespace ahc::maze
