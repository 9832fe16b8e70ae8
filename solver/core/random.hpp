// Fast random numbers (SplitMix64) that are the same with every standard library, which <random>'s distributions
// and std::shuffle are not.
#pragma once

#include <cstdint>
#include <iterator>
#include <utility>

#include "core/internal/debug_build.hpp"

namespace ahc {

// Spreads every bit of `value` over the whole word; one to one. Good for hashing too.
constexpr std::uint64_t mix_bits(std::uint64_t value) {
  value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9;
  value = (value ^ value >> 27) * 0x94D049BB133111EB;
  return value ^ value >> 31;
}

class Rng {
 public:
  explicit constexpr Rng(std::uint64_t seed = 0) : state_(mix_bits(seed)) { bits(); }

  // Works one number ahead, so that a branch on this one need not wait for the multiplications.
  constexpr std::uint64_t bits() { return std::exchange(next_, mix_bits(state_ += 0x9E3779B97F4A7C15)); }

  // From [0, count), with a bias under count / 2^32.
  constexpr int below(int count) {
    precondition(count > 0, "Rng::below(count) needs count > 0, and between(low, high) needs low <= high");
    return static_cast<int>((bits() >> 32) * static_cast<std::uint64_t>(count) >> 32);
  }

  // From [low, high].
  constexpr int between(int low, int high) { return low + below(high - low + 1); }

  // From [0, 1).
  constexpr double unit() { return static_cast<double>(bits() >> 11) * 0x1p-53; }

  constexpr bool chance(double probability) { return unit() < probability; }

  template <class Range>
  constexpr void shuffle(Range& items) {
    const auto first = std::begin(items);
    for (int last = static_cast<int>(std::size(items)) - 1; last > 0; --last) {
      std::swap(first[last], first[below(last + 1)]);
    }
  }

 private:
  std::uint64_t state_;
  alignas(16) std::uint64_t next_ = 0;  // apart, or GCC joins both stores into a slow vector store
};

}  // namespace ahc
