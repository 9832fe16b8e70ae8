// A maze cut down to the places that matter: the start, the exits taken as one, the keys and the doors. An edge is the
// shortest way between two places that crosses no other key or door. Building it takes one wave for each place.
#pragma once

#include <algorithm>
#include <cstddef>
#include <limits>
#include <span>
#include <vector>

#include "maze/wave.hpp"
#include "search/exact.hpp"

namespace ahc::maze {

using PlaceId = int;

class PlaceGraph {
 public:
  static constexpr PlaceId kExit = 0;
  static constexpr PlaceId kStart = 1;
  static constexpr int kUnreachable = std::numeric_limits<int>::max() / 2;

  struct Edge {
    PlaceId to;
    int steps;
  };

  // The keys that change anything, and the doors that have a key, in the order of their cells.
  static std::vector<Cell> keys_and_doors_of(const Maze& maze) {
    std::vector<Cell> cells;
    for (const Cell key : maze.keys) {
      if ((maze.squares[key].gives() & maze.settled(0)) == 0) cells.push_back(key);
    }
    for (const Cell door : maze.doors) {
      if (maze.squares[door].admits(maze.key_kinds)) cells.push_back(door);
    }
    std::ranges::sort(cells);
    return cells;
  }

  PlaceGraph(Wave& wave, search::Limits& limits) : maze_(&wave.maze()), inner_(keys_and_doors_of(*maze_)) {
    places_.resize(kFirstInner);
    places_[kStart].cell = maze_->start;
    for (const Cell cell : inner_) {
      const Square square = maze_->squares[cell];
      places_.push_back({.cell = cell, .gives = square.gives(), .guard = square.gives() | square.needs()});
    }
    const CellSet stops = wave.blocks().set_of(inner_);
    for (PlaceId place = 0; place < size(); ++place) survey(place, stops, wave, limits);
  }

  const Maze& maze() const { return *maze_; }
  int size() const { return static_cast<int>(places_.size()); }
  std::size_t bytes() const { return places_.size() * sizeof(Place) + 2 * edge_count_ * sizeof(Edge); }

  // Precondition: not kExit.
  Cell cell(PlaceId place) const { return places_[place].cell; }
  KeySet gives(PlaceId place) const { return places_[place].gives; }

  // Lowers `steps`, by place, to the fewest that a walker needs who sets out from `sources` with their `steps` already
  // taken. The walker goes no further than a door or a key that is not among those `held`.
  // A queue in place of a heap: on graphs that are nearly trees, or nearly complete, few places are relaxed twice.
  void relax(std::span<const PlaceId> sources, KeySet held, std::vector<int>& steps) const {
    queue_.assign(sources.begin(), sources.end());
    is_queued_.assign(places_.size(), false);
    for (std::size_t next = 0; next < queue_.size(); ++next) {
      const PlaceId from = queue_[next];
      is_queued_[from] = false;
      for (const auto [to, length] : places_[from].edges) {
        if (steps[from] + length >= steps[to]) continue;
        steps[to] = steps[from] + length;
        if (to == kExit || (places_[to].guard & ~held) != 0 || is_queued_[to]) continue;
        is_queued_[to] = true;
        queue_.push_back(to);
      }
    }
  }

  // By place. Valid until the next call.
  const std::vector<int>& steps_from(PlaceId place, KeySet held) const {
    steps_.assign(places_.size(), kUnreachable);
    steps_[place] = 0;
    relax({&place, 1}, held, steps_);
    return steps_;
  }

 private:
  static constexpr PlaceId kFirstInner = 2;

  struct Place {
    Cell cell = kNoCell;
    KeySet gives = 0;
    KeySet guard = 0;  // the key that a walker must already hold to pass without stopping
    std::vector<Edge> edges{};
  };

  PlaceId place_at(Cell cell) const {
    return kFirstInner + static_cast<PlaceId>(std::ranges::lower_bound(inner_, cell) - inner_.begin());
  }

  void join(PlaceId a, PlaceId b, int steps) {
    places_[a].edges.push_back({b, steps});
    places_[b].edges.push_back({a, steps});
    edge_count_ += 2;
  }

  // Joins a place to those after it; the wave ends once it has met them all.
  void survey(PlaceId origin, const CellSet& stops, Wave& wave, search::Limits& limits) {
    wave.restart(maze_->key_kinds);
    for (const Cell source :
         origin == kExit ? std::span(maze_->exits) : std::span<const Cell>(&places_[origin].cell, 1)) {
      wave.add_source(source);
    }
    int unmet = size() - origin - 1;
    const auto meet = [&](PlaceId place, int steps) {
      if (place <= origin) return;
      join(origin, place, steps);
      --unmet;
    };
    bool seeks_start = origin == kExit;
    for (int steps = 0; unmet > 0 && !wave.is_spent(); ++steps) {
      limits.spend();
      wave.advance([&, stops = stops.data()](Block block, Bits cells) {
        if ((cells & stops[block]) == 0 || steps == 0) [[likely]] {
          return cells;
        }
        wave.blocks().for_each_cell(block, cells & stops[block], [&](Cell cell) { meet(place_at(cell), steps); });
        return cells & ~stops[block];
      });
      if (seeks_start && wave.has_passed(maze_->start)) {
        meet(kStart, steps);
        seeks_start = false;
      }
    }
    limits.check_memory(bytes());
  }

  const Maze* maze_;
  std::vector<Cell> inner_;  // the cells of the places from kFirstInner on
  std::vector<Place> places_;
  std::size_t edge_count_ = 0;

  // Scratch, kept so that a query allocates nothing.
  mutable std::vector<int> steps_;
  mutable std::vector<PlaceId> queue_;
  mutable std::vector<char> is_queued_;
};

}  // namespace ahc::maze
