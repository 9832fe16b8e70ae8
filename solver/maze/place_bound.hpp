// A lower bound on the steps that a route still takes in the core of a maze, found as if every door that has a key
// stood open. A key in a dead end counts as lying at its root. O(kinds) a query, and O(kinds^2) for each new set of
// keys.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <numeric>
#include <vector>

#include "core/internal/debug_build.hpp"
#include "maze/place_graph.hpp"

namespace ahc::maze {

class PlaceBound {
 public:
  // `attainable` is every key that some walk can pick up.
  PlaceBound(const PlaceGraph& graph, KeySet attainable)
      : graph_(&graph), attainable_(attainable), reach_(graph.core_size()), gives_(graph.core_size()) {
    precondition(std::popcount(attainable) >= graph.maze().keys_needed, "the maze has enough keys for a route");
    to_exit_ =
        graph.maze().ends_at_exit ? graph.steps_from(PlaceGraph::kExit, attainable) : std::vector<int>(graph.size());
    std::vector<int> kind_at_root(graph.core_size(), -1);
    std::iota(stand_in_.begin(), stand_in_.end(), 0);
    for (PlaceId place = 0; place < graph.size(); ++place) {
      for_each_kind(graph.gives(place), [&](int kind) {
        int& first = kind_at_root[graph.root(place)];
        if (place >= graph.core_size()) stand_in_[kind] = first = first < 0 ? kind : first;
        gives_[graph.root(place)] |= KeySet{1} << stand_in_[kind];
      });
    }
    for_each_kind(stand_ins_for(attainable), [&](int kind) { measure(kind); });
  }

  int operator()(PlaceId place, KeySet held) {
    place = graph_->root(place);
    const int wanted = graph_->maze().keys_needed - std::popcount(held);
    if (wanted <= 0) return to_exit_[place];
    const KeySet missing = attainable_ & ~held;
    if (wanted < std::popcount(missing)) return longest_detour(place, missing, wanted);
    int nearest = PlaceGraph::kUnreachable;
    int detour = 0;
    const KeySet kinds = stand_ins_for(missing);
    for_each_kind(kinds, [&](int kind) {
      nearest = std::min(nearest, reach_[place].to_key[kind]);
      detour = std::max(detour, reach_[place].out_by_key[kind]);
    });
    return std::max(detour, nearest + cached_tour_bound(kinds));
  }

 private:
  using ByKind = std::array<int, kMostKinds>;

  struct Reach {
    ByKind to_key;
    ByKind out_by_key;  // to the exit, by way of a key
  };

  KeySet stand_ins_for(KeySet kinds) const {
    KeySet stand_ins = 0;
    for_each_kind(kinds, [&](int kind) { stand_ins |= KeySet{1} << stand_in_[kind]; });
    return stand_ins;
  }

  void measure(int kind) {
    std::vector<PlaceId> keys;
    std::vector<int> to_key(graph_->size(), PlaceGraph::kUnreachable);
    std::vector<int> out_by_key = to_key;
    for (PlaceId place = 0; place < graph_->core_size(); ++place) {
      if ((gives_[place] >> kind & 1) == 0) continue;
      keys.push_back(place);
      to_key[place] = 0;
      out_by_key[place] = to_exit_[place];
    }
    graph_->relax(keys, attainable_, to_key);
    graph_->relax(keys, attainable_, out_by_key);
    between_[kind].fill(PlaceGraph::kUnreachable);
    kind_to_exit_[kind] = PlaceGraph::kUnreachable;
    for (const PlaceId key : keys) kind_to_exit_[kind] = std::min(kind_to_exit_[kind], to_exit_[key]);
    for (PlaceId place = 0; place < graph_->core_size(); ++place) {
      reach_[place].to_key[kind] = to_key[place];
      reach_[place].out_by_key[kind] = out_by_key[place];
      for_each_kind(gives_[place],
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

  const PlaceGraph* graph_;
  KeySet attainable_;
  std::vector<int> to_exit_;   // by place
  std::vector<Reach> reach_;   // by place of the core
  std::vector<KeySet> gives_;  // likewise: its own key, and the stand-in for those in its dead ends
  ByKind stand_in_{};          // of the keys in the dead ends at one root, one stands in for all
  std::array<ByKind, kMostKinds> between_{};
  ByKind kind_to_exit_{};
  std::vector<Remembered> cache_ = std::vector<Remembered>(4096);
};

}  // namespace ahc::maze
