// A lower bound on the steps that a route still takes in dead ends. A corridor there is the only way to the keys
// beyond it. So the order in which doors force the keys tells how often it must be walked. That is counted for each
// corridor alone. O(corridors * crossings) a query, and there are under two corridors for each kind of key.
#pragma once

#include <algorithm>
#include <array>
#include <limits>
#include <vector>

#include "core/internal/debug_build.hpp"
#include "maze/key_order.hpp"
#include "maze/place_graph.hpp"

namespace ahc::maze {

class BranchBound {
 public:
  BranchBound(const PlaceGraph& graph, const KeyOrder& order) : graph_(&graph), order_(&order) {
    std::vector<int> corridor_to(graph.size(), kCore);
    for (PlaceId place = graph.core_size(); place < graph.size(); ++place) {
      const auto [base, steps] = graph.stem(place);
      int corridor = corridor_to[base];
      if (corridors_[corridor].beyond != graph.keys_beyond(place)) {
        corridors_.push_back({.beyond = graph.keys_beyond(place), .parent = corridor});
        corridor = static_cast<int>(corridors_.size()) - 1;
      }
      corridors_[corridor].steps += steps;
      corridor_to[place] = corridor;
      for_each_kind(graph.gives(place), [&](int kind) { corridor_to_key_[kind] = corridor; });
    }
  }

  int operator()(PlaceId place, KeySet held) const {
    precondition(graph_->gives(place) != 0 || place < graph_->core_size(), "the place is a key, or in the core");
    if (corridors_.size() == 1) return 0;
    const KeySet missing = graph_->maze().key_kinds & ~held;
    const KeySet here = graph_->gives(place);
    int steps = 0;                                  // of a route that ends in the core
    std::array<int, 2 * kMostKinds> to_end_beyond;  // by corridor: what it adds to end there instead
    to_end_beyond[kCore] = 0;
    for (int at = kCore + 1; at < std::ssize(corridors_); ++at) {
      const Corridor& corridor = corridors_[at];
      const bool is_beyond = (corridor.beyond & here) != 0;
      const int crossings = fewest_crossings(is_beyond ? corridor.beyond : ~corridor.beyond, missing);
      const bool ends_beyond = is_beyond != (crossings % 2 != 0);
      steps += corridor.steps * (crossings + int{ends_beyond});
      to_end_beyond[at] = to_end_beyond[corridor.parent] + (ends_beyond ? -corridor.steps : corridor.steps);
    }
    if (graph_->maze().ends_at_exit) return steps;
    if (missing == 0) return 0;
    int ending = std::numeric_limits<int>::max();
    for_each_kind(missing & ~order_->not_last(missing),
                  [&](int kind) { ending = std::min(ending, to_end_beyond[corridor_to_key_[kind]]); });
    return steps + ending;
  }

 private:
  static constexpr int kCore = 0;

  // Branches in a row with the same keys beyond them.
  struct Corridor {
    KeySet beyond = 0;
    int parent = kCore;
    int steps = 0;
  };

  // The walker takes every key on this side that waits for none on the other, and then crosses.
  int fewest_crossings(KeySet this_side, KeySet missing) const {
    int crossings = 0;
    for (; (missing & ~this_side) != 0; this_side = ~this_side, ++crossings) {
      missing &= ~this_side | order_->after(missing & ~this_side);
    }
    return crossings;
  }

  const PlaceGraph* graph_;
  const KeyOrder* order_;
  std::vector<Corridor> corridors_{1};  // the core, and then each after its parent
  std::array<int, kMostKinds> corridor_to_key_{};
};

}  // namespace ahc::maze
