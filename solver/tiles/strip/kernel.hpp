// The guide's inner loop: one step of a max-plus recurrence over a table of bytes. O(size of the table).
// This is the portable kernel, written so that compilers vectorise it for SSE2 and NEON at -O2.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "tiles/strip/moves.hpp"

namespace ahc::tiles::strip {

using Level = std::uint8_t;

inline constexpr Level kTopLevel = 255;
inline constexpr int kLanes = 32;

// With `span` bits for a step's own columns and `rest` for all others, a kernel computes
//   out[rest << span | before] = max over after of (in[after * rests + rest] - cost[moves[parity][before][after]])
// where the subtraction stops at 0, and `parity` is that of the bits in `rest & crossings`, plus `odd`.
struct Transfer {
  const MoveMatrix* moves;
  std::array<Level, 4> cost;  // by Walked
  int span;
  int rests;  // a multiple of 2 * kLanes
  unsigned crossings;
  bool odd;
  bool forbids_u_turn;  // turn_right() is illegal where the lowest bit of `rest` is set
  bool keep_higher;     // what is in `out` already takes part in the maximum
};

struct Kernel {
  void (*transfer)(const Transfer& transfer, const Level* in, Level* out);

  // Copies `size` levels, a multiple of 4 * kLanes, raised so that the highest is kTopLevel. Returns by how much.
  Level (*raise)(const Level* in, Level* out, int size);
};

namespace kernel_detail {

using Lanes = std::array<Level, kLanes>;

// For each set of crossings among the bits of a lane's number: all ones in the lanes of odd parity.
alignas(kLanes) inline constexpr auto kOddLanes = [] {
  std::array<Lanes, kLanes> odd{};
  for (unsigned crossings = 0; crossings < kLanes; ++crossings) {
    for (unsigned lane = 0; lane < kLanes; ++lane) {
      odd[crossings][lane] = std::popcount(lane & crossings) % 2 * kTopLevel;
    }
  }
  return odd;
}();

// The parity that all lanes of a block share. Two look-ups, because plain x86-64 cannot count bits.
inline int block_parity(const Transfer& transfer, unsigned rest) {
  const unsigned bits = (rest & transfer.crossings) / kLanes;
  return (kOddLanes[kLanes - 1][bits % kLanes] ^ kOddLanes[kLanes - 1][bits / kLanes] ^ int{transfer.odd}) & 1;
}

template <int kSpan>
using Costs = std::array<std::array<Lanes, kSpan + 1>, kSpan + 1>;

inline Level higher(Level a, Level b) { return a > b ? a : b; }
inline Level lowered(Level level, Level cost) { return higher(level, cost) - cost; }

// All ones in the lanes whose lowest bit is set.
inline constexpr const Lanes& kLowestBitLanes = kOddLanes[1];

template <int kSpan>
Costs<kSpan> lane_costs(const Transfer& transfer, int parity) {
  const Lanes odd = kOddLanes[transfer.crossings % kLanes];
  Costs<kSpan> costs;
  for (int before = 0; before <= kSpan; ++before) {
    for (int after = 0; after <= kSpan; ++after) {
      const Level same = transfer.cost[(*transfer.moves)[parity][before][after]];
      const Level other = transfer.cost[(*transfer.moves)[1 - parity][before][after]];
      for (int lane = 0; lane < kLanes; ++lane) costs[before][after][lane] = same ^ ((same ^ other) & odd[lane]);
    }
  }
  const Level bar = transfer.forbids_u_turn ? kTopLevel : 0;
  const Level flip = parity * kTopLevel;
  for (int lane = 0; lane < kLanes; ++lane) costs[kSpan][0][lane] |= bar & kLowestBitLanes[lane] & (odd[lane] ^ flip);
  return costs;
}

// a[0], b[0], a[1], b[1] and so on.
template <std::size_t kSize>
std::array<Level, 2 * kSize> interleaved(const std::array<Level, kSize>& a, const std::array<Level, kSize>& b) {
  std::array<Level, 2 * kSize> both;
  for (std::size_t at = 0; at < kSize; ++at) {
    both[2 * at] = a[at];
    both[2 * at + 1] = b[at];
  }
  return both;
}

// It works on copies, which tells the compiler that nothing overlaps.
template <int kSpan>
auto transfer_block(const Costs<kSpan>& costs, const Level* in, int rests) {
  std::array<Lanes, kSpan + 1> ahead;
  std::array<Lanes, kSpan + 1> best;
#pragma GCC unroll 3
  for (int after = 0; after <= kSpan; ++after) std::memcpy(ahead[after].data(), in + after * rests, kLanes);
#pragma GCC unroll 3
  for (int before = 0; before <= kSpan; ++before) {
#pragma GCC unroll 2
    for (int lane = 0; lane < kLanes; ++lane) {
      const auto through = [&](int after) { return lowered(ahead[after][lane], costs[before][after][lane]); };
      best[before][lane] = higher(higher(through(0), through(1)), through(kSpan));
    }
  }
  if constexpr (kSpan == 1) {
    return interleaved(best[0], best[1]);
  } else {
    return interleaved(interleaved(best[0], best[2]), interleaved(best[1], Lanes{}));
  }
}

template <int kSpan>
[[gnu::flatten]] void transfer_as(const Transfer transfer, const Level* in, Level* out) {
  constexpr int kBlock = kLanes << kSpan;
  const std::array costs{lane_costs<kSpan>(transfer, 0), lane_costs<kSpan>(transfer, 1)};
  for (int rest = 0; rest < transfer.rests; rest += kLanes, out += kBlock) {
    auto block = transfer_block<kSpan>(costs[block_parity(transfer, rest)], in + rest, transfer.rests);
    if (transfer.keep_higher) {
      for (int at = 0; at < kBlock; ++at) block[at] = higher(out[at], block[at]);
    }
    std::memcpy(out, block.data(), kBlock);
  }
}

inline void portable_transfer(const Transfer& transfer, const Level* in, Level* out) {
  (transfer.span == 1 ? transfer_as<1> : transfer_as<2>)(transfer, in, out);
}

inline Level portable_raise(const Level* __restrict in, Level* __restrict out, int size) {
  Lanes tops{};
  for (int at = 0; at < size; at += kLanes) {
    for (int lane = 0; lane < kLanes; ++lane) tops[lane] = higher(tops[lane], in[at + lane]);
  }
  Level top = 0;
  for (const Level level : tops) top = higher(top, level);
  const Level lift = kTopLevel - top;
  for (int at = 0; at < size; at += kLanes) {
    for (int lane = 0; lane < kLanes; ++lane) out[at + lane] = in[at + lane] + lift;
  }
  return lift;
}

}  // namespace kernel_detail

inline constexpr Kernel kPortableKernel{kernel_detail::portable_transfer, kernel_detail::portable_raise};

}  // namespace ahc::tiles::strip
