#include "stats/sign_flip_test.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <numeric>
#include <random>
#include <tuple>
#include <utility>
#include <vector>

namespace ahc {
namespace {

// Below 2.5%, to leave room for skewed gains and for the sampling of subsets.
constexpr double kErrorOnEachSide = 0.0225;
constexpr std::size_t kMostBits = 12;

using Wholes = std::vector<std::int64_t>;

// Each value gets a code, and subset s has those whose code shares an odd number of bits with s. The first values have
// a bit each, so all their subsets occur. With more values, the subsets still form a group, as a permutation test
// needs. A Walsh-Hadamard transform gives all the sums at once.
Wholes subset_sums(const Wholes& values) {
  const std::size_t bits = std::min(values.size(), kMostBits);
  Wholes sums(std::size_t{1} << bits);
  std::minstd_rand codes;  // NOLINT(cert-msc32-c,cert-msc51-cpp): the same gains must get the same verdict
  for (std::size_t i = 0; i < values.size(); ++i) sums[i < bits ? 1U << i : codes() % (1U << kMostBits)] += values[i];
  for (std::size_t half = 1; half < sums.size(); half *= 2) {
    for (auto block = sums.begin(); block != sums.end(); block += 2 * half) {
      for (auto a = block, b = block + half; a != block + half; ++a, ++b)
        std::tie(*a, *b) = std::pair(*a + *b, *a - *b);
    }
  }
  for (const std::int64_t total = sums[0]; std::int64_t& sum : sums) sum = (total - sum) / 2;
  return sums;
}

Interval typical_means(const Wholes& values, const Wholes& subset_sizes, std::ptrdiff_t rank) {
  const Wholes sums = subset_sums(values);
  std::vector<double> means(sums.size() - 1);
  for (std::size_t subset = 1; subset < sums.size(); ++subset)
    means[subset - 1] = static_cast<double>(sums[subset]) / static_cast<double>(subset_sizes[subset]);
  std::ranges::nth_element(means, means.begin() + rank - 1);
  const double low = means[rank - 1];
  std::ranges::nth_element(means, means.end() - rank);
  return {low, *(means.end() - rank)};
}

// A sample often misses the far values of a long tail, so the true mean may lie further to that side. This is the
// term for skewness in Johnson's modified t test.
double shift_for_skew(std::span<const double> gains, double mean) {
  constexpr double kNormalQuantile = 1.96;
  double squares = 0;
  double cubes = 0;
  for (const double gain : gains) {
    squares += (gain - mean) * (gain - mean);
    cubes += (gain - mean) * (gain - mean) * (gain - mean);
  }
  if (squares == 0) return 0;
  return (2 * kNormalQuantile * kNormalQuantile + 1) / 6 * cubes / squares / static_cast<double>(gains.size());
}

}  // namespace

std::optional<Interval> sign_flip_interval(std::span<const double> gains) {
  const auto rank = static_cast<std::ptrdiff_t>(kErrorOnEachSide * (1U << std::min(gains.size(), kMostBits)));
  if (rank == 0) return std::nullopt;
  const auto [least, most] = std::ranges::minmax(gains);
  const auto count = static_cast<double>(gains.size());

  // In whole units, gains that cancel give exactly 0. Rounding away from 0 keeps the smallest win a win.
  const double unit = std::exp2(std::ceil(std::log2(std::max({-least, most, 1.0}) * count)) - 61);
  Wholes values;
  for (const double gain : gains)
    values.push_back(static_cast<std::int64_t>(std::copysign(std::ceil(std::abs(gain) / unit), gain)));

  // The codes go by size, which says nothing of the signs. Among equal sizes, wins come first once, and losses once.
  std::ranges::sort(values, std::greater{}, [](std::int64_t value) { return 2 * std::abs(value) + (value > 0); });
  const Wholes subset_sizes = subset_sums(Wholes(values.size(), 1));
  const Interval one = typical_means(values, subset_sizes, rank);
  Wholes reordered = values;
  for (auto first = reordered.begin(), last = first; first != reordered.end(); first = last) {
    last =
        std::find_if(first, reordered.end(), [&](std::int64_t value) { return std::abs(value) != std::abs(*first); });
    std::reverse(first, last);
  }
  const Interval other = reordered == values ? one : typical_means(reordered, subset_sizes, rank);

  const double mean = std::accumulate(gains.begin(), gains.end(), 0.0) / count;
  const double shift = shift_for_skew(gains, mean);
  return Interval{std::max(least, unit * std::min(one.low, other.low) + std::min(shift, 0.0)),
                  std::min(most, unit * std::max(one.high, other.high) + std::max(shift, 0.0))};
}

}  // namespace ahc
