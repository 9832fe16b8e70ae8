// How states of one depth are told apart without being kept: by value, hash and key.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "search/state.hpp"

namespace ahc::search {

// Counts by 64-bit key, in one flat table with linear probing. Clearing is O(1), and keeps the memory.
class Tally {
 public:
  void clear() {
    used_ = 0;
    if (++era_ == 0) *this = Tally();
  }

  // The key's count, 0 at first. The reference is valid until the next call.
  int& operator[](std::uint64_t key) {
    if (used_ * kSlotsPerKey >= slots_.size()) grow();
    Slot& slot = slot_of(key);
    if (slot.era != era_) {
      slot = {key, era_, 0};
      ++used_;
    }
    return slot.count;
  }

 private:
  static constexpr std::size_t kSlotsPerKey = 4;
  static constexpr int kFirstBits = 4;

  struct Slot {
    std::uint64_t key = 0;
    std::uint32_t era = 0;  // a slot of an earlier era is empty
    int count = 0;
  };

  Slot& slot_of(std::uint64_t key) {
    constexpr std::uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;
    std::size_t at = key * kGoldenRatio >> (64 - bits_);
    while (slots_[at].era == era_ && slots_[at].key != key) at = (at + 1) & (slots_.size() - 1);
    return slots_[at];
  }

  [[gnu::noinline]] void grow() {
    ++bits_;
    for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(std::size_t{1} << bits_))) {
      if (slot.era == era_) slot_of(slot.key) = slot;
    }
  }

  std::vector<Slot> slots_;
  std::size_t used_ = 0;
  std::uint32_t era_ = 1;
  int bits_ = kFirstBits - 1;
};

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

// Lets the states of one depth through, best first, but not a duplicate, nor too many that share a key.
class Gate {
 public:
  enum class Entry : std::uint8_t { kAdmitted, kDuplicate, kCapped };

  void clear() {
    by_hash_.clear();
    by_key_.clear();
  }

  // `merges` says whether hashes mean anything. `cap` is the most states with one key; 0 for no cap.
  Entry admit(const Likeness& likeness, bool merges, int cap) {
    int* const alike = cap > 0 ? &by_key_[likeness.key] : nullptr;
    if (alike != nullptr && *alike >= cap) return Entry::kCapped;
    if (merges && by_hash_[likeness.hash]++ > 0) return Entry::kDuplicate;
    if (alike != nullptr) ++*alike;
    return Entry::kAdmitted;
  }

 private:
  Tally by_hash_;
  Tally by_key_;
};

}  // namespace ahc::search
