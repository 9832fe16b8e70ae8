// Which kinds of key every route must pick up before which others, since a door or a key is in the way.
// Building it takes one search of the graph for each kind. A query is a look-up for each byte of a KeySet.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <vector>

#include "maze/place_graph.hpp"

namespace ahc::maze {

class KeyOrder {
 public:
  explicit KeyOrder(const PlaceGraph& graph) {
    const KeySet kinds = graph.maze().key_kinds;
    ByKind later{};
    for_each_kind(kinds, [&](int kind) { later[kind] = kinds & ~keys_in_reach(graph, kinds & ~(KeySet{1} << kind)); });
    // Warshall's transitive closure.
    for_each_kind(kinds, [&](int middle) {
      for (KeySet& keys : later) keys |= (keys >> middle & 1) * later[middle];
    });
    ByKind earlier{};
    for_each_kind(kinds, [&](int first) {
      for_each_kind(later[first], [&](int second) { earlier[second] |= KeySet{1} << first; });
    });
    after_ = Unions(later);
    before_ = Unions(earlier);
  }

  // The kinds that must wait for any of these.
  KeySet after(KeySet keys) const { return after_.of(keys); }

  // Those of `keys` that another of them must wait for.
  KeySet not_last(KeySet keys) const { return keys & before_.of(keys); }

 private:
  using ByKind = std::array<KeySet, kMostKinds>;

  // Has a set for each kind, and gives the union of those of any kinds.
  class Unions {
   public:
    Unions() = default;
    explicit Unions(const ByKind& sets) {
      for (std::size_t byte = 0; byte < tables_.size(); ++byte) {
        for (unsigned kinds = 1; kinds < kByteValues; ++kinds) {
          tables_[byte][kinds] = tables_[byte][kinds & (kinds - 1)] | sets[8 * byte + std::countr_zero(kinds)];
        }
      }
    }

    KeySet of(KeySet kinds) const {
      KeySet all = 0;
#pragma GCC unroll 4
      for (std::size_t byte = 0; byte < tables_.size(); ++byte) all |= tables_[byte][(kinds >> 8 * byte) % kByteValues];
      return all;
    }

   private:
    static constexpr unsigned kByteValues = 256;

    std::array<std::array<KeySet, kByteValues>, sizeof(KeySet)> tables_{};
  };

  static KeySet keys_in_reach(const PlaceGraph& graph, KeySet held) {
    const std::vector<int>& steps = graph.steps_from(PlaceGraph::kStart, held);
    KeySet keys = 0;
    for (PlaceId place = 0; place < graph.size(); ++place) {
      if (steps[place] < PlaceGraph::kUnreachable) keys |= graph.gives(place);
    }
    return keys;
  }

  Unions after_;
  Unions before_;
};

}  // namespace ahc::maze
