// A lower bound on the steps from a place to the goal, found as if every door that has a key stood open.
// O(kinds) a query, and O(kinds^2) for each new set of keys.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <limits>
#include <vector>

#include "maze/place_graph.hpp"

namespace ahc::maze {

template <class Visit>
void for_each_kind(KeySet keys, Visit visit) {
  for (; keys != 0; keys &= keys - 1) visit(std::countr_zero(keys));
}

class PlaceBound {
 public:
  // `attainable` is every key that some walk can pick up. Precondition: the maze has a route.
  PlaceBound(const PlaceGraph& graph, KeySet attainable)
      : maze_(&graph.maze()), attainable_(attainable), reach_(graph.size()) {
    to_exit_ = maze_->ends_at_exit ? graph.steps_from(PlaceGraph::kExit, attainable) : std::vector<int>(graph.size());
    for_each_kind(attainable, [&](int kind) { measure(graph, kind); });
  }

  int operator()(PlaceId place, KeySet held) {
    const int wanted = maze_->keys_needed - std::popcount(held);
    if (wanted <= 0) return to_exit_[place];
    const KeySet missing = attainable_ & ~held;
    if (wanted < std::popcount(missing)) return longest_detour(place, missing, wanted);
    int nearest = PlaceGraph::kUnreachable;
    int detour = 0;
    for_each_kind(missing, [&](int kind) {
      nearest = std::min(nearest, reach_[place].to_key[kind]);
      detour = std::max(detour, reach_[place].out_by_key[kind]);
    });
    return std::max(detour, nearest + cached_tour_bound(missing));
  }

 private:
  static constexpr int kMostKinds = std::numeric_limits<KeySet>::digits;
  using ByKind = std::array<int, kMostKinds>;

  struct Reach {
    ByKind to_key;
    ByKind out_by_key;  // to the exit, by way of a key
  };

  void measure(const PlaceGraph& graph, int kind) {
    std::vector<PlaceId> keys;
    std::vector<int> to_key(graph.size(), PlaceGraph::kUnreachable);
    std::vector<int> out_by_key = to_key;
    for (PlaceId place = 0; place < graph.size(); ++place) {
      if (graph.gives(place) != KeySet{1} << kind) continue;
      keys.push_back(place);
      to_key[place] = 0;
      out_by_key[place] = to_exit_[place];
    }
    graph.relax(keys, attainable_, to_key);
    graph.relax(keys, attainable_, out_by_key);
    between_[kind].fill(PlaceGraph::kUnreachable);
    kind_to_exit_[kind] = PlaceGraph::kUnreachable;
    for (const PlaceId key : keys) kind_to_exit_[kind] = std::min(kind_to_exit_[kind], to_exit_[key]);
    for (PlaceId place = 0; place < graph.size(); ++place) {
      reach_[place].to_key[kind] = to_key[place];
      reach_[place].out_by_key[kind] = out_by_key[place];
      for_each_kind(graph.gives(place),
                    [&](int other) { between_[kind][other] = std::min(between_[kind][other], to_key[place]); });
    }
  }

  // Whichever `wanted` kinds a route takes, it is no shorter than the way out by the worst of them.
  int longest_detour(PlaceId place, KeySet missing, int wanted) const {
    ByKind detours{};
    int count = 0;
    for_each_kind(missing, [&](int kind) { detours[count++] = reach_[place].out_by_key[kind]; });
    std::nth_element(detours.begin(), detours.begin() + wanted - 1, detours.begin() + count);
    return detours[wanted - 1];
  }

  // From the first of these kinds through all the others to the goal: a spanning tree (Prim's), and the way out.
  int tour_bound(KeySet kinds) const {
    int way_out = PlaceGraph::kUnreachable;
    for_each_kind(kinds, [&](int kind) { way_out = std::min(way_out, kind_to_exit_[kind]); });
    ByKind gap;
    gap.fill(PlaceGraph::kUnreachable);
    int tree = 0;
    int joined = std::countr_zero(kinds);
    while ((kinds &= ~(KeySet{1} << joined)) != 0) {
      const ByKind& from_joined = between_[joined];
      int least = std::numeric_limits<int>::max();
      for_each_kind(kinds, [&](int kind) {
        gap[kind] = std::min(gap[kind], from_joined[kind]);
        joined = gap[kind] < least ? kind : joined;
        least = std::min(least, gap[kind]);
      });
      tree += least;
    }
    return tree + way_out;
  }

  int cached_tour_bound(KeySet kinds) {
    Remembered& slot = cache_[mix_bits(kinds) % cache_.size()];
    if (slot.kinds != kinds) slot = {kinds, tour_bound(kinds)};
    return slot.steps;
  }

  struct Remembered {
    KeySet kinds = 0;
    int steps = 0;
  };

  const Maze* maze_;
  KeySet attainable_;
  std::vector<int> to_exit_;  // by place
  std::vector<Reach> reach_;  // by place
  std::array<ByKind, kMostKinds> between_{};
  ByKind kind_to_exit_{};
  std::vector<Remembered> cache_ = std::vector<Remembered>(4096);
};

}  // namespace ahc::maze
