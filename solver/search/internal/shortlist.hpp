// Collects the children of one level of a beam, in memory that follows the width, and chooses the next level from them:
// the best by value, one for each hash, and a capped number for each key. Whenever the list is full, it keeps only the
// best, and the worst of those becomes the bar. A child that does not pass the bar costs one comparison.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <utility>
#include <vector>

#include "core/internal/debug_build.hpp"
#include "core/random.hpp"
#include "search/internal/gate.hpp"
#include "search/internal/ranking.hpp"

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
    narrow_ = [](Shortlist& list, int width, int cap) { list.template select<Merges, HasKeys>(width, cap); };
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

  // Removes the candidates that are not chosen, in linear time. The rest keep their order. A rule that is off adds no
  // code.
  template <bool Merges, bool HasKeys>
  void select(int width, int cap) {
    chosen_.resize(candidates_.size());
    std::fill(chosen_.begin(), chosen_.end(), 0);
    if (HasKeys && cap > 0) {
      choose_by_gate(width, Merges, cap);
    } else if (Merges) {
      choose_distinct(width);
    } else if (width < std::ssize(candidates_)) {
      choose_highest(width);
    } else {
      return;
    }
    // Without a branch, because who is chosen cannot be predicted.
    std::size_t kept = 0;
    for (std::size_t index = 0; index < candidates_.size(); ++index) {
      candidates_[kept] = candidates_[index];
      kept += chosen_[index];
    }
    candidates_.erase(candidates_.begin() + kept, candidates_.end());
  }

  void choose_by_gate(int room, bool merges, int cap) {
    gate_.clear();
    for (const Ranking::Entry& entry : ranking_.of(candidates_)) {
      if (!gate_.admit(candidates_[entry.index].likeness, merges, cap)) continue;
      chosen_[entry.index] = 1;
      if (--room == 0) break;
    }
  }

  void choose_highest(int room) {
    const int last = ranking_.at(candidates_, room - 1);
    const std::uint64_t worst = Ranking::rank_of(candidates_[last].value);
    for (int index = 0; index < std::ssize(candidates_); ++index)
      chosen_[index] = Ranking::rank_of(candidates_[index].value) < worst + (index <= last);
  }

  // Faster than a Gate: it does not branch on whether a hash is new.
  void choose_distinct(int room) {
    constexpr std::size_t kSlotsPerHash = 4;
    constexpr std::uint64_t kNoHash = 0x5851F42D4C957F2D;  // mixes to 0, the empty slot; as rare as a collision
    seen_.resize(std::bit_ceil(kSlotsPerHash * std::min<std::size_t>(room, candidates_.size())));
    std::fill(seen_.begin(), seen_.end(), 0);
    const std::size_t mask = seen_.size() - 1;
    for (const Ranking::Entry& entry : ranking_.of(candidates_)) {
      const std::uint64_t mixed = mix_bits(candidates_[entry.index].likeness.hash ^ kNoHash);
      std::size_t at = mixed & mask;
      while (std::min(seen_[at], seen_[at] ^ mixed) != 0) at = (at + 1) & mask;
      const bool is_new = std::exchange(seen_[at], mixed) != mixed;
      chosen_[entry.index] = is_new;
      room -= is_new;
      if (room == 0) break;
    }
  }

  void (*narrow_)(Shortlist&, int width, int cap) = nullptr;
  bool is_full_ = false;
  double bar_ = 0;
  int parent_ = 0;
  int width_ = 0;
  int cap_ = 0;
  std::size_t room_ = 0;
  std::vector<Candidate<Action>> candidates_;
  Ranking ranking_;
  Gate gate_;
  std::vector<std::uint64_t> seen_;
  std::vector<int> chosen_;
  Tally key_of_hash_;  // some bits of it; only in a debug build
};

// The State offers the beam each child with its value, in place of the evaluator. It ends up as it was.
template <class S>
concept OffersChildren = requires(S& state, Shortlist<ActionOf<S>>& children) { state.offer_children(children); };

}  // namespace ahc::search
