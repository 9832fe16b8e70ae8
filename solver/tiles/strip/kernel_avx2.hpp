// The guide's kernel in AVX2, and the choice of a kernel at run time. It writes the same bytes as the portable one.
// Only these functions are compiled for AVX2, so the program needs no compiler flag and runs on any processor.
#pragma once

#include <array>
#include <bit>
#include <cstddef>

#include "tiles/strip/kernel.hpp"

#ifdef __x86_64__
#include <immintrin.h>
#endif

namespace ahc::tiles::strip {

#ifdef __x86_64__

namespace avx2_detail {

// A struct, because a vector type loses its attributes as a template argument.
struct Vector {
  __m256i lanes;
};

[[gnu::target("avx2")]] inline __m256i load(const Level* from) {
  return _mm256_loadu_si256(reinterpret_cast<const __m256i*>(from));
}

[[gnu::target("avx2")]] inline void store(Level* to, __m256i levels, bool keep_higher = false) {
  _mm256_storeu_si256(reinterpret_cast<__m256i*>(to), keep_higher ? _mm256_max_epu8(levels, load(to)) : levels);
}

// Unpacking works within each half of a vector, so the halves are put in order as they are stored.
[[gnu::target("avx2")]] inline void store_halves(Level* low_to, Level* high_to, __m256i a, __m256i b,
                                                 bool keep_higher) {
  store(low_to, _mm256_inserti128_si256(a, _mm256_castsi256_si128(b), 1), keep_higher);
  store(high_to, _mm256_permute2x128_si256(a, b, 0x31), keep_higher);
}

// Lane by lane, the pattern 0 of the step's own columns, then pattern 1, and for a pair 2 and the impossible 3.
template <int kSpan>
[[gnu::target("avx2")]] void store_interleaved(Level* out, const std::array<Vector, kSpan + 1>& best,
                                               bool keep_higher) {
  const __m256i low = _mm256_unpacklo_epi8(best[0].lanes, best[1].lanes);
  const __m256i high = _mm256_unpackhi_epi8(best[0].lanes, best[1].lanes);
  if constexpr (kSpan == 1) {
    store_halves(out, out + kLanes, low, high, keep_higher);
  } else {
    const __m256i low_tail = _mm256_unpacklo_epi8(best[2].lanes, _mm256_setzero_si256());
    const __m256i high_tail = _mm256_unpackhi_epi8(best[2].lanes, _mm256_setzero_si256());
    store_halves(out, out + 2 * kLanes, _mm256_unpacklo_epi16(low, low_tail), _mm256_unpackhi_epi16(low, low_tail),
                 keep_higher);
    store_halves(out + kLanes, out + 3 * kLanes, _mm256_unpacklo_epi16(high, high_tail),
                 _mm256_unpackhi_epi16(high, high_tail), keep_higher);
  }
}

template <int kSpan>
using Costs = std::array<std::array<Vector, kSpan + 1>, kSpan + 1>;

// By the parity of a block.
template <int kSpan>
[[gnu::target("avx2")]] void spread_costs(const Transfer& transfer, std::array<Costs<kSpan>, 2>& costs) {
  const __m256i odd = load(kernel_detail::kOddLanes[transfer.crossings % kLanes].data());
  const __m256i cost_of = _mm256_set1_epi32(std::bit_cast<int>(transfer.cost));
#pragma GCC unroll 3
  for (int before = 0; before <= kSpan; ++before) {
#pragma GCC unroll 3
    for (int after = 0; after <= kSpan; ++after) {
      const __m256i same = _mm256_set1_epi8((*transfer.moves)[transfer.odd][before][after]);
      const __m256i other = _mm256_set1_epi8((*transfer.moves)[!transfer.odd][before][after]);
      costs[0][before][after].lanes = _mm256_shuffle_epi8(cost_of, _mm256_blendv_epi8(same, other, odd));
      costs[1][before][after].lanes = _mm256_shuffle_epi8(cost_of, _mm256_blendv_epi8(other, same, odd));
    }
  }
  // The lanes whose lowest bit is set are the high bytes of 16-bit lanes. A turn to the right has odd parity.
  const __m256i bar = _mm256_set1_epi16(static_cast<short>(int{transfer.forbids_u_turn} * (kTopLevel << 8)));
  __m256i& in_odd_lanes = costs[transfer.odd][kSpan][0].lanes;
  __m256i& in_even_lanes = costs[!transfer.odd][kSpan][0].lanes;
  in_odd_lanes = _mm256_or_si256(in_odd_lanes, _mm256_and_si256(odd, bar));
  in_even_lanes = _mm256_or_si256(in_even_lanes, _mm256_andnot_si256(odd, bar));
}

template <int kSpan>
[[gnu::target("avx2")]] void transfer_block(const Costs<kSpan>& costs, const Level* in, std::size_t rests, Level* out,
                                            bool keep_higher) {
  std::array<Vector, kSpan + 1> best{};
#pragma GCC unroll 3
  for (int after = 0; after <= kSpan; ++after) {
    const __m256i ahead = load(in + after * rests);
#pragma GCC unroll 3
    for (int before = 0; before <= kSpan; ++before) {
      const __m256i level = _mm256_subs_epu8(ahead, costs[before][after].lanes);
      best[before].lanes = after == 0 ? level : _mm256_max_epu8(best[before].lanes, level);
    }
  }
  store_interleaved<kSpan>(out, best, keep_higher);
}

// Blocks go in twos, which halves the cost of the loop itself.
template <int kSpan, bool kKeepHigher>
[[gnu::target("avx2"), gnu::flatten]] void transfer_as(const Transfer& transfer, const Level* in, Level* out) {
  std::array<Costs<kSpan>, 2> costs;
  spread_costs<kSpan>(transfer, costs);
  const std::size_t rests = transfer.rests;
  const std::size_t crossings = transfer.crossings;
  const std::size_t second_differs = crossings / kLanes % 2;
  for (std::size_t rest = 0; rest < rests; rest += 2 * kLanes) {
    const std::size_t parity = static_cast<unsigned>(std::popcount(rest & crossings)) % 2;
    transfer_block<kSpan>(costs[parity], in, rests, out, kKeepHigher);
    transfer_block<kSpan>(costs[parity ^ second_differs], in + kLanes, rests, out + (kLanes << kSpan), kKeepHigher);
    in += 2 * kLanes;
    out += 2 * kLanes << kSpan;
  }
}

inline void transfer(const Transfer& transfer, const Level* in, Level* out) {
  if (transfer.keep_higher) {
    (transfer.span == 1 ? transfer_as<1, true> : transfer_as<2, true>)(transfer, in, out);
  } else {
    (transfer.span == 1 ? transfer_as<1, false> : transfer_as<2, false>)(transfer, in, out);
  }
}

[[gnu::target("avx2")]] inline Level raise(const Level* in, Level* out, int size) {
  __m256i tops = _mm256_setzero_si256();
  for (const Level* at = in; at < in + size; at += 4 * kLanes) {
    const __m256i first = _mm256_max_epu8(load(at), load(at + kLanes));
    const __m256i second = _mm256_max_epu8(load(at + 2 * kLanes), load(at + 3 * kLanes));
    tops = _mm256_max_epu8(tops, _mm256_max_epu8(first, second));
  }
  // The processor finds a minimum of 16-bit lanes, so look for the least room above any level.
  const __m128i half = _mm_max_epu8(_mm256_castsi256_si128(tops), _mm256_extracti128_si256(tops, 1));
  const __m128i room = _mm_andnot_si128(_mm_max_epu8(half, _mm_srli_epi16(half, 8)), _mm_set1_epi16(kTopLevel));
  const __m128i lift = _mm_minpos_epu16(room);
  const __m256i lifts = _mm256_broadcastb_epi8(lift);
#pragma GCC unroll 4
  for (int at = 0; at < size; at += kLanes) store(out + at, _mm256_add_epi8(load(in + at), lifts));
  return static_cast<Level>(_mm_cvtsi128_si32(lift));
}

}  // namespace avx2_detail

#endif

inline Kernel fastest_kernel() {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2")) return {avx2_detail::transfer, avx2_detail::raise};
#endif
  return kPortableKernel;
}

}  // namespace ahc::tiles::strip
