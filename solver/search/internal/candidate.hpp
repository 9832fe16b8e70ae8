// The few numbers by which a state is ranked, merged and capped without being kept.
#pragma once

#include <cstdint>

#include "search/state.hpp"

namespace ahc::search {

struct Likeness {
  std::uint64_t hash = 0;
  std::uint64_t key = 0;
};

template <State S>
Likeness likeness_of(const S& state) {
  Likeness likeness;
  if constexpr (Hashable<S>) likeness.hash = state.hash();
  if constexpr (Keyed<S>) likeness.key = state.key();
  return likeness;
}

template <class Action>
struct Candidate {
  double value;
  Likeness likeness;
  int parent;
  Action action;
};

}  // namespace ahc::search
