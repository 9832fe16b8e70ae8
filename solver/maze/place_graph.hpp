// A maze cut down to the places that matter: the start, the exits taken as one, the keys, the doors, and where dead
// ends branch off. An edge is the shortest way between two places that crosses no other key, door or fork. Building it
// takes one wave for each place of the core, and none for those in dead ends.
#pragma once

#include <algorithm>
#include <cstddef>
#include <limits>
#include <map>
#include <ranges>
#include <span>
#include <vector>

#include "core/internal/debug_build.hpp"
#include "maze/dead_ends.hpp"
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
    wave.restart(maze_->key_kinds);
    const DeadEnds dead_ends(*maze_, wave.blocks(), wave.unreached());
    for (const DeadEnds::Branch& branch : dead_ends.branches()) inner_.push_back(branch.base);
    std::erase_if(inner_, [&](Cell cell) { return !wave.blocks().contains(dead_ends.core(), cell); });
    std::ranges::sort(inner_);
    inner_.erase(std::unique(inner_.begin(), inner_.end()), inner_.end());

    places_ = {{.root = kExit}, {.cell = maze_->start, .root = kStart}};
    for (const Cell cell : inner_) add_place(cell, size());
    const CellSet stops = wave.blocks().set_of(inner_);
    for (PlaceId place = 0; place < size(); ++place) {
      wave.restart_within(dead_ends.core());
      survey(place, stops, wave, limits);
    }
    add_branches(dead_ends.branches());
  }

  const Maze& maze() const { return *maze_; }
  int size() const { return static_cast<int>(places_.size()); }
  std::size_t bytes() const { return places_.size() * sizeof(Place) + 2 * edge_count_ * sizeof(Edge); }

  Cell cell(PlaceId place) const {
    precondition(place != kExit, "the exit has no one cell");
    return places_[place].cell;
  }
  KeySet gives(PlaceId place) const { return places_[place].gives; }

  // The places of the core come first. Each of the others comes after the place that its stem leads to.
  int core_size() const { return kFirstInner + static_cast<int>(inner_.size()); }

  // The edge toward the core.
  Edge stem(PlaceId place) const {
    precondition(place >= core_size(), "the place is in a dead end");
    return places_[place].edges.front();
  }

  // Where the place's dead end leaves the core. A place of the core is its own root.
  PlaceId root(PlaceId place) const { return places_[place].root; }

  // The keys at a place of a dead end, or farther in. Empty in the core.
  KeySet keys_beyond(PlaceId place) const { return places_[place].keys_beyond; }

  // Lowers `steps`, by place, to the fewest that a walker needs who sets out from `sources` with their `steps` already
  // taken. The walker goes no further than a door or a key that is not among those `held`.
  // A queue in place of a heap: on graphs that are nearly trees, or nearly complete, few places are relaxed twice.
  // Nor does it pass a dead end whose doors it can open, with keys left in it that are all among the `urgent`.
  void relax(std::span<const PlaceId> sources, KeySet held, std::vector<int>& steps, KeySet urgent = 0) const {
    queue_.assign(sources.begin(), sources.end());
    is_queued_.assign(places_.size(), false);
    for (std::size_t next = 0; next < queue_.size(); ++next) {
      const PlaceId from = queue_[next];
      is_queued_[from] = false;
      for (const auto [to, length] : ways_on(from, held, urgent)) {
        if (steps[from] + length >= steps[to]) continue;
        steps[to] = steps[from] + length;
        if (to == kExit || (places_[to].guard & ~held) != 0 || is_queued_[to]) continue;
        is_queued_[to] = true;
        queue_.push_back(to);
      }
    }
  }

  // By place. Valid until the next call.
  const std::vector<int>& steps_from(PlaceId place, KeySet held, KeySet urgent = 0) const {
    steps_.assign(places_.size(), kUnreachable);
    steps_[place] = 0;
    relax({&place, 1}, held, steps_, urgent);
    return steps_;
  }

 private:
  static constexpr PlaceId kFirstInner = 2;

  struct Place {
    Cell cell = kNoCell;
    KeySet gives = 0;
    KeySet guard = 0;  // the key that a walker must already hold to pass without stopping
    PlaceId root = 0;
    KeySet keys_beyond = 0;
    KeySet doors_beyond = 0;  // but for those whose key is on the way to them
    std::vector<Edge> edges{};
  };

  void add_place(Cell cell, PlaceId root) {
    const Square square = maze_->squares[cell];
    places_.push_back({.cell = cell, .gives = square.gives(), .guard = square.gives() | square.needs(), .root = root});
  }

  void add_branches(std::span<const DeadEnds::Branch> branches) {
    std::map<Cell, PlaceId> tips;
    for (const DeadEnds::Branch& branch : std::views::reverse(branches)) {
      const auto tip = tips.find(branch.base);
      const PlaceId base = tip != tips.end() ? tip->second : place_at(branch.base);
      tips[branch.tip] = size();
      add_place(branch.tip, root(base));
      join(base, size() - 1, branch.steps);
    }
    for (PlaceId id = size() - 1; id >= core_size(); --id) {
      Place& place = places_[id];
      place.keys_beyond |= place.gives;
      place.doors_beyond = (place.doors_beyond | place.guard) & ~place.gives;
      if (stem(id).to < core_size()) continue;
      places_[stem(id).to].keys_beyond |= place.keys_beyond;
      places_[stem(id).to].doors_beyond |= place.doors_beyond;
    }
  }

  // The edges into dead ends are the last of a place.
  std::span<const Edge> ways_on(PlaceId from, KeySet held, KeySet urgent) const {
    const std::vector<Edge>& edges = places_[from].edges;
    if (urgent == 0) return edges;
    for (auto edge = edges.rbegin(); edge != edges.rend() && edge->to > std::max(from, core_size() - 1); ++edge) {
      const Place& ahead = places_[edge->to];
      const KeySet left = ahead.keys_beyond & ~held;
      if (left != 0 && (left & ~urgent) == 0 && (ahead.doors_beyond & ~held) == 0) return {&*edge, 1};
    }
    return edges;
  }

  PlaceId place_at(Cell cell) const {
    precondition(!kIsDebugBuild || std::ranges::binary_search(inner_, cell), "the cell is a place of the core");
    return kFirstInner + static_cast<PlaceId>(std::ranges::lower_bound(inner_, cell) - inner_.begin());
  }

  void join(PlaceId a, PlaceId b, int steps) {
    places_[a].edges.push_back({b, steps});
    places_[b].edges.push_back({a, steps});
    edge_count_ += 2;
  }

  // Joins a place to those after it; the wave ends once it has met them all.
  void survey(PlaceId origin, const CellSet& stops, Wave& wave, search::Limits& limits) {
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
        if ((cells & stops[block]) == 0) [[likely]] {
          return cells;
        }
        wave.blocks().for_each_cell(block, cells & stops[block], [&](Cell cell) { meet(place_at(cell), steps); });
        return steps == 0 ? cells : cells & ~stops[block];
      });
      if (seeks_start && wave.has_passed(maze_->start)) {
        meet(kStart, steps);
        seeks_start = false;
      }
    }
    limits.check_memory(bytes());
  }

  const Maze* maze_;
  std::vector<Cell> inner_;  // the cells of the core's places from kFirstInner on
  std::vector<Place> places_;
  std::size_t edge_count_ = 0;

  // Scratch, kept so that a query allocates nothing.
  mutable std::vector<int> steps_;
  mutable std::vector<PlaceId> queue_;
  mutable std::vector<char> is_queued_;
};

}  // namespace ahc::maze
