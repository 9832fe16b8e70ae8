// Lets the states of one depth through, best first, but not a duplicate, nor too many that share a key.
#pragma once

#include "search/internal/candidate.hpp"
#include "search/internal/tally.hpp"
#include "search/state.hpp"

namespace ahc::search {

struct GateRules {
  bool merges;  // whether hashes mean anything
  int cap;      // most states with one key; 0 for no cap
};

template <State S>
constexpr GateRules rules_of(int cap) {
  return {Hashable<S>, Keyed<S> ? cap : 0};
}

class Gate {
 public:
  void clear() {
    by_hash_.clear();
    by_key_.clear();
  }

  bool admit(const Likeness& likeness, GateRules rules) {
    const auto is_new = [&] { return !rules.merges || by_hash_[likeness.hash]++ == 0; };
    if (rules.cap == 0) return is_new();
    int& alike = by_key_[likeness.key];
    if (alike >= rules.cap || !is_new()) return false;
    ++alike;
    return true;
  }

 private:
  Tally by_hash_;
  Tally by_key_;
};

}  // namespace ahc::search
