#include <gtest/gtest.h>

#include <cmath>
#include <functional>
#include <numbers>
#include <vector>

#include "core/random.hpp"
#include "stats/pairing.hpp"
#include "stats/sequential_test.hpp"

namespace ahc {
namespace {

using Noise = std::function<double(Rng&)>;

double normal(Rng& rng) {
  return std::sqrt(-2 * std::log(1 - rng.unit())) * std::cos(2 * std::numbers::pi * rng.unit());
}
double cauchy(Rng& rng) { return std::tan(std::numbers::pi * (rng.unit() - 0.5)); }
double millionfold(Rng& rng) { return normal(rng) * std::pow(10, 6 * rng.unit()); }
double mostly_tied(Rng& rng) { return rng.chance(0.9) ? 0 : normal(rng); }
double coin(Rng& rng) { return rng.chance(0.5) ? 1 : -1; }

struct SimulatedDuel {
  std::optional<Side> winner;
  std::vector<double> gains;
};

SimulatedDuel simulate_duel(Rng& rng, const Noise& gain, std::size_t most_pairs) {
  SequentialTest test;
  std::vector<double> gains;
  while (!test.winner() && gains.size() < most_pairs) test.add(gains.emplace_back(gain(rng)));
  return {test.winner(), gains};
}

TEST(SequentialTest, EqualSolversRarelyGetAWinnerHoweverOftenItLooks) {
  constexpr int kDuels = 1000;
  Rng rng(1);
  for (const auto noise : {normal, cauchy, millionfold, mostly_tied, coin}) {
    int winners = 0;
    for (int duel = 0; duel < kDuels; ++duel) winners += simulate_duel(rng, noise, 500).winner.has_value();
    std::printf("false winners: %.1f%%\n", 100.0 * winners / kDuels);
    EXPECT_LE(winners, kDuels / 20);
  }
}

TEST(SequentialTest, ALargeDifferenceEndsWithinThirtyPairs) {
  Rng rng(2);
  for (int duel = 0; duel < 1000; ++duel) {
    EXPECT_EQ(simulate_duel(rng, [](Rng& r) { return normal(r) + 2; }, 30).winner, Side::kFirst);
    EXPECT_EQ(simulate_duel(rng, [](Rng& r) { return -std::exp(normal(r)); }, 30).winner, Side::kSecond);
  }
}

TEST(SequentialTest, ThePlausibleGainsHoldTheTrueOneWheneverItStops) {
  constexpr double kTrueGain = 0.2;
  Rng rng(3);
  int misses = 0;
  for (int duel = 0; duel < 200; ++duel) {
    const auto gains = simulate_duel(rng, [](Rng& r) { return normal(r) + kTrueGain; }, 60).gains;
    const Interval interval = plausible_gains(gains).value();
    misses += interval.low > kTrueGain || interval.high < kTrueGain;
    if (gains.size() == 60) {
      EXPECT_LT(interval.high - interval.low, 1.5);
    }
  }
  EXPECT_LE(misses, 10);
  EXPECT_FALSE(plausible_gains(std::vector{1.0, 2.0}));
}

TEST(PairedGain, IsStudentsInterval) {
  const PairedGain gain = paired_gain(std::vector{1.0, 2.0, 3.0, 0.0, -1.0});
  EXPECT_NEAR(gain.interval->high, 1 + 2.776445 * std::sqrt(2.5 / 5), 1e-6);
  EXPECT_EQ(std::tuple(gain.wins, gain.ties, gain.losses), std::tuple(3, 1, 1));
  EXPECT_EQ(gain.verdict(), "no clear difference");
  EXPECT_EQ(paired_gain(std::vector{-5.0, -6.0, -5.5}).verdict(), "worse");
  EXPECT_EQ(paired_gain(std::vector{4.0}).verdict(), "too few cases");
}

}  // namespace
}  // namespace ahc
