// Collects the children of one level of a beam, in memory that follows the width, and chooses the next level from them:
// the best by value, one for each hash, and a capped number for each key. Whenever the list is full, it keeps only the
// best, and the worst of those becomes the bar. A child that does not pass the bar costs one comparison.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <utility>
#include <vector>

#include "core/internal/debug_build.hpp"
#include "core/random.hpp"
#include "search/internal/gate.hpp"
#include "search/internal/ranking.hpp"

namespace ahc::search {

struct ShortlistRules {
  int width = 0;
  int cap = 0;
  bool has_bar = true;  // or else every child is kept until narrow()

  bool operator==(const ShortlistRules&) const = default;
};

// Children whose values were good enough, but that were not kept.
struct Dropped {
  int duplicates = 0;
  int capped = 0;
};

template <class Action>
class Shortlist {
 public:
  // Only a value above this can still be kept.
  double bar() const { return bar_; }

  // For a child above the bar. With `Merges`, only the best of the children with one hash is kept. With `HasKeys`, the
  // cap holds. The selection is set through a pointer, so that only the one in use is compiled.
  template <bool Merges, bool HasKeys>
  void add(const Candidate<Action>& child) {
    narrow_ = [](Shortlist& list, int width, int cap) { list.template select<Merges, HasKeys>(width, cap); };
    candidates_.push_back(child);
    if (candidates_.size() >= room_) raise_bar();
  }

  // For any child. A value of minus infinity is kept too, while there is room.
  template <bool Merges, bool HasKeys>
  void add_unless_beaten(const Candidate<Action>& child) {
    if (child.value > bar_ || !is_full_) add<Merges, HasKeys>(child);
  }

  void set_rules(const ShortlistRules& rules) {
    constexpr std::size_t kRoomPerWidth = 4;
    rules_ = rules;
    room_ = rules.has_bar ? kRoomPerWidth * rules.width : std::numeric_limits<std::size_t>::max();
  }

  void clear() {
    candidates_.clear();
    if constexpr (kIsDebugBuild) key_of_hash_.clear();
    bar_ = -std::numeric_limits<double>::infinity();
    is_full_ = false;
    dropped_ = {};
  }

  std::size_t size() const { return candidates_.size(); }
  std::span<Candidate<Action>> candidates() { return candidates_; }
  Dropped dropped() const { return dropped_; }

  // The best, in the order of their offers.
  const std::vector<Candidate<Action>>& narrow(int width, int cap) {
    precondition(width <= rules_.width && cap <= rules_.cap, "a level is only narrowed");
    narrow_(*this, width, cap);
    return candidates_;
  }

  void check_key(std::uint64_t hash, std::uint64_t key) {
    const int bits = static_cast<int>(mix_bits(key)) | 1;
    const int before = std::exchange(key_of_hash_[hash], bits);
    precondition(before == 0 || before == bits, "children with one hash have one key");
  }

 private:
  [[gnu::noinline]] void raise_bar() {
    is_full_ = std::ssize(narrow(rules_.width, rules_.cap)) == rules_.width;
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
      const Gate::Entry verdict = gate_.admit(candidates_[entry.index].likeness, merges, cap);
      dropped_.duplicates += verdict == Gate::Entry::kDuplicate;
      dropped_.capped += verdict == Gate::Entry::kCapped;
      if (verdict != Gate::Entry::kAdmitted) continue;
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
    int duplicates = 0;
    for (const Ranking::Entry& entry : ranking_.of(candidates_)) {
      const std::uint64_t mixed = mix_bits(candidates_[entry.index].likeness.hash ^ kNoHash);
      std::size_t at = mixed & mask;
      while (std::min(seen_[at], seen_[at] ^ mixed) != 0) at = (at + 1) & mask;
      const bool is_new = std::exchange(seen_[at], mixed) != mixed;
      chosen_[entry.index] = is_new;
      room -= is_new;
      duplicates += !is_new;
      if (room == 0) break;
    }
    dropped_.duplicates += duplicates;
  }

  void (*narrow_)(Shortlist&, int width, int cap) = nullptr;
  bool is_full_ = false;
  double bar_ = -std::numeric_limits<double>::infinity();
  ShortlistRules rules_;
  Dropped dropped_;
  std::size_t room_ = 0;
  std::vector<Candidate<Action>> candidates_;
  Ranking ranking_;
  Gate gate_;
  std::vector<std::uint64_t> seen_;
  std::vector<int> chosen_;
  Tally key_of_hash_;  // some bits of it; only in a debug build
};

}  // namespace ahc::search
