// A set of the numbers below a limit. Adding, removing, testing and picking a random member are O(1).
#pragma once

#include <vector>

#include "core/internal/debug_build.hpp"
#include "core/random.hpp"

namespace ahc {

class IndexSet {
 public:
  explicit IndexSet(int limit) : places_(limit, kAbsent) {}

  int size() const { return static_cast<int>(members_.size()); }
  bool empty() const { return members_.empty(); }
  bool contains(int index) const {
    precondition(index >= 0 && index < std::ssize(places_), "an index of an IndexSet is below its limit");
    return places_[index] != kAbsent;
  }

  // The members, in no order.
  auto begin() const { return members_.begin(); }
  auto end() const { return members_.end(); }

  int random(Rng& rng) const {
    precondition(!empty(), "IndexSet::random needs a member");
    return members_[rng.below(size())];
  }

  void insert(int index) {
    if (contains(index)) return;
    places_[index] = size();
    members_.push_back(index);
  }

  void erase(int index) {
    if (!contains(index)) return;
    members_[places_[index]] = members_.back();
    places_[members_.back()] = places_[index];
    members_.pop_back();
    places_[index] = kAbsent;
  }

 private:
  static constexpr int kAbsent = -1;

  std::vector<int> members_;
  std::vector<int> places_;  // by index, its place in members_
};

}  // namespace ahc
