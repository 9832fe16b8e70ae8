// Collects the children of one level of a beam, in memory that follows the width. Whenever it is full, it keeps only
// the best, and the worst of those becomes the bar. A child that does not pass the bar costs one comparison.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <utility>
#include <vector>

#include "core/internal/debug_build.hpp"
#include "search/internal/gate.hpp"
#include "search/internal/selection.hpp"

namespace ahc::search {

template <class Action>
class Shortlist {
 public:
  Shortlist() = default;
  Shortlist(Shortlist&&) noexcept = default;  // a copy would take a State's offers and lose them

  // For a State's offer_children(). Only a value above this can still be kept. It rises during a level.
  double bar() const { return bar_; }

  void offer(Action action, double value) {
    if (value > bar_) add({value, {}, parent_, action});
  }

  // Of children with one hash, only the best is kept.
  void offer(Action action, double value, std::uint64_t hash) {
    if (value <= bar_) return;
    set_rules<true, false>();
    add({value, {hash, 0}, parent_, action});
  }

  // The beam's cap holds for children with one key.
  void offer(Action action, double value, std::uint64_t hash, std::uint64_t key) {
    if constexpr (kIsDebugBuild) check_key(hash, key);
    if (value <= bar_) return;
    set_rules<true, true>();
    add({value, {hash, key}, parent_, action});
  }

  // The rest is for the beam. The rules are set through a pointer, so that only those in use are compiled.
  template <bool Merges, bool HasKeys>
  void set_rules() {
    narrow_ = [](Shortlist& list, int width, int cap) {
      list.selection_.template narrow<Action, Merges, HasKeys>(list.candidates_, width, {Merges, cap});
    };
  }

  // Without `has_bar`, every child is kept until narrow().
  void begin_level(int width, int cap, bool has_bar) {
    constexpr std::size_t kRoomPerWidth = 4;
    candidates_.clear();
    if constexpr (kIsDebugBuild) key_of_hash_.clear();
    bar_ = -std::numeric_limits<double>::infinity();
    is_full_ = false;
    width_ = width;
    cap_ = cap;
    room_ = has_bar ? kRoomPerWidth * width : std::numeric_limits<std::size_t>::max();
  }

  void begin_parent(int leaf) { parent_ = leaf; }

  void add_unless_beaten(const Candidate<Action>& candidate) {
    if (candidate.value > bar_ || !is_full_) add(candidate);
  }

  std::size_t size() const { return candidates_.size(); }

  // The best, in the order of their offers.
  const std::vector<Candidate<Action>>& narrow(int width, int cap) {
    precondition(width <= width_ && cap <= cap_, "a level is only narrowed");
    narrow_(*this, width, cap);
    return candidates_;
  }

 private:
  void add(const Candidate<Action>& candidate) {
    candidates_.push_back(candidate);
    if (candidates_.size() == room_) raise_bar();
  }

  void check_key(std::uint64_t hash, std::uint64_t key) {
    const int bits = static_cast<int>(mix_bits(key)) | 1;
    const int before = std::exchange(key_of_hash_[hash], bits);
    precondition(before == 0 || before == bits, "children with one hash have one key");
  }

  [[gnu::noinline]] void raise_bar() {
    is_full_ = std::ssize(narrow(width_, cap_)) == width_;
    if (!is_full_) return;
    bar_ = candidates_.front().value;
    for (const Candidate<Action>& kept : candidates_) bar_ = std::min(bar_, kept.value);
  }

  void (*narrow_)(Shortlist&, int width, int cap) = nullptr;
  bool is_full_ = false;
  double bar_ = 0;
  int parent_ = 0;
  int width_ = 0;
  int cap_ = 0;
  std::size_t room_ = 0;
  std::vector<Candidate<Action>> candidates_;
  Selection selection_;
  Tally key_of_hash_;  // some bits of it; only in a debug build
};

// The State offers the beam each child with its value, in place of the evaluator. It ends up as it was.
template <class S>
concept OffersChildren = requires(S& state, Shortlist<ActionOf<S>>& children) { state.offer_children(children); };

}  // namespace ahc::search
