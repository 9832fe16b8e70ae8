// Which loose end of path is joined to which, along the line between the swept cells and the rest.
// Every edge that can cross that line has a slot. All operations are O(1) and free of branches.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace ahc::tiles::strip {

using Slot = std::uint8_t;

// The window's columns have the lowest slots, and the arcs of path outside the window those between.
inline constexpr int kSlots = 32;
inline constexpr Slot kSideSlot = kSlots - 2;
inline constexpr Slot kIdleSlot = kSlots - 1;  // always empty: joining it to itself does nothing

class alignas(kSlots) Frontier {
 public:
  constexpr Frontier() {
    for (Slot slot = 0; slot < kSlots; ++slot) mate_[slot] = slot;
  }

  // The slot at the other end of this slot's piece of path. An empty slot is its own mate.
  Slot mate(Slot slot) const { return mate_[slot]; }

  // Walks a cell between two slots: one that was in use empties, and an empty one comes into use.
  // Returns whether that closed a loop.
  bool join(std::size_t a, std::size_t b) {
    const std::size_t far_a = mate_[a];
    const std::size_t far_b = mate_[b];
    const bool closes = far_a == b;
    mate_[a] = a;
    mate_[b] = b;
    // A loop has no far ends. All bits set is the idle slot.
    const std::size_t no_ends = -std::size_t{closes} & kIdleSlot;
    mate_[far_a | no_ends] = far_b | no_ends;
    mate_[far_b | no_ends] = far_a | no_ends;
    return closes & (a != kIdleSlot);
  }

  // Only the high bits are well mixed.
  std::uint64_t hash(std::uint64_t salt) const {
    const auto words = std::bit_cast<std::array<std::uint64_t, kSlots / 8>>(mate_);
    // Slots are small numbers, so the low and the high half of each byte can hold one each with little overlap.
    const std::uint64_t low = (words[0] ^ words[1] << 3) * 0x9E3779B97F4A7C15;
    const std::uint64_t high = (words[2] ^ words[3] << 3) * 0xBF58476D1CE4E5B9;
    return (std::rotl(low + high, 32) + salt) * 0x94D049BB133111EB;
  }

  bool operator==(const Frontier& other) const {
    const auto ours = std::bit_cast<std::array<std::uint64_t, kSlots / 8>>(mate_);
    const auto theirs = std::bit_cast<std::array<std::uint64_t, kSlots / 8>>(other.mate_);
    return ((ours[0] ^ theirs[0]) | (ours[1] ^ theirs[1]) | (ours[2] ^ theirs[2]) | (ours[3] ^ theirs[3])) == 0;
  }

 private:
  std::array<Slot, kSlots> mate_{};
};

}  // namespace ahc::tiles::strip
