// Sorts candidates from the highest value down; of equals, the earlier first. A radix sort over only those bits in
// which the values differ, so whole-number values take two or three passes.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <limits>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

namespace ahc::search {

class Ranking {
 public:
  struct Entry {
    std::uint64_t rank;  // lower is better
    int index;
  };

  // Valid until the next call.
  template <class Candidates>
  std::span<const Entry> of(const Candidates& candidates) {
    fill(candidates);
    sort();
    return entries_;
  }

  // The index of the candidate that of() would put at `place`, from 0. It is faster than sorting.
  template <class Candidates>
  int at(const Candidates& candidates, int place) {
    fill(candidates);
    return select(place);
  }

  // A double's bits, less the sign, grow with its magnitude.
  static std::uint64_t rank_of(double value) {
    constexpr std::uint64_t kSign = std::uint64_t{1} << 63;
    const auto bits = std::bit_cast<std::uint64_t>(value);
    return (bits & kSign) != 0 ? bits : kSign - bits;
  }

 private:
  static constexpr int kDigitBits = 8;
  static constexpr std::size_t kFewEntries = 32;

  static double value_of(double value) { return value; }
  static double value_of(const auto& candidate) { return candidate.value; }

  template <class Candidates>
  void fill(const Candidates& candidates) {
    entries_.resize(candidates.size());
    for (int index = 0; index < std::ssize(entries_); ++index)
      entries_[index] = {rank_of(value_of(candidates[index])), index};
  }

  // Makes the lowest rank 0, and returns the bits in which ranks differ.
  std::uint64_t rebase() {
    std::uint64_t lowest = std::numeric_limits<std::uint64_t>::max();
    for (const Entry& entry : entries_) lowest = std::min(lowest, entry.rank);
    std::uint64_t differing = 0;
    for (Entry& entry : entries_) {
      entry.rank -= lowest;
      differing |= entry.rank;
    }
    return differing;
  }

  // A radix select: each pass keeps only the entries whose leading digit is the right one.
  [[gnu::noinline]] int select(int place) {
    while (entries_.size() > kFewEntries) {
      const auto bits = static_cast<int>(std::bit_width(rebase()));
      if (bits == 0) return entries_[place].index;
      const int shift = std::max(0, bits - kDigitBits);
      std::array<int, 1 << kDigitBits> counts{};
      for (const Entry& entry : entries_) ++counts[entry.rank >> shift];
      std::uint64_t digit = 0;
      for (; place >= counts[digit]; ++digit) place -= counts[digit];
      std::erase_if(entries_, [&](const Entry& entry) { return entry.rank >> shift != digit; });
    }
    insertion_sort();
    return entries_[place].index;
  }

  void sort() {
    if (entries_.size() <= kFewEntries) {
      insertion_sort();
      return;
    }
    const std::uint64_t differing = rebase();
    const auto end = static_cast<int>(std::bit_width(differing));
    for (int shift = std::countr_zero(differing); shift < end; shift += kDigitBits) sort_by_digit(shift);
  }

  void insertion_sort() {
    for (std::size_t next = 1; next < entries_.size(); ++next) {
      for (std::size_t at = next; at > 0 && entries_[at].rank < entries_[at - 1].rank; --at) {
        std::swap(entries_[at], entries_[at - 1]);
      }
    }
  }

  void sort_by_digit(int shift) {
    std::array<int, 1 << kDigitBits> places{};
    const auto digit = [&](const Entry& entry) { return (entry.rank >> shift) % places.size(); };
    for (const Entry& entry : entries_) ++places[digit(entry)];
    std::exclusive_scan(places.begin(), places.end(), places.begin(), 0);
    sorted_.resize(entries_.size());
    for (const Entry& entry : entries_) sorted_[places[digit(entry)]++] = entry;
    entries_.swap(sorted_);
  }

  std::vector<Entry> entries_;
  std::vector<Entry> sorted_;
};

}  // namespace ahc::search
