#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <vector>

#include "stats/pairing.hpp"
#include "stats/sequential_test.hpp"
#include "stats/simulated_gains.hpp"

namespace ahc {
namespace {

using namespace simulated;

TEST(SequentialTest, EqualSolversRarelyGetAWinnerHoweverOftenItLooks) {
  constexpr int kDuels = 1000;
  Rng rng(1);
  for (const auto& [name, noise] : kSymmetricNoises) {
    int winners = 0;
    for (int duel = 0; duel < kDuels; ++duel) winners += simulate_duel(rng, noise, 500).winner.has_value();
    EXPECT_LE(winners, kDuels / 20) << name;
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

TEST(SequentialTest, EightWinsOfEightDecideHoweverUneven) {
  for (int huge = 0; huge < 8; ++huge) {
    int pair = 0;
    Rng unused;
    const SimulatedDuel duel = simulate_duel(unused, [&](Rng&) { return pair++ == huge ? 1e9 : 1; }, 8);
    EXPECT_EQ(duel.winner, Side::kFirst);
    EXPECT_GT(plausible_gains(duel.gains).value().low, 0);
  }
}

// The share of all the ways to flip signs about `centre` that give at least the sum that was seen.
double share_of_flips_as_high(const std::vector<double>& gains, double centre) {
  int as_high = 0;
  for (unsigned flips = 0; flips < 1U << gains.size(); ++flips) {
    double change = 0;
    for (std::size_t i = 0; i < gains.size(); ++i) change -= (flips >> i) % 2 == 1 ? gains[i] - centre : 0;
    as_high += change >= 0;
  }
  return static_cast<double>(as_high) / (1U << gains.size());
}

double third_moment(const std::vector<double>& gains, double mean) {
  double cubes = 0;
  for (const double gain : gains) cubes += std::pow(gain - mean, 3);
  return cubes;
}

// The other end is widened for skew.
TEST(PairedGain, TheIntervalEndsWhereTryingEverySignStopsRejecting) {
  constexpr double kLevel = 0.0225;
  Rng rng(4);
  for (int trial = 0; trial < 300; ++trial) {
    std::vector<double> gains =
        sample(rng, kSymmetricNoises[trial % kSymmetricNoises.size()].noise, rng.between(6, 15));
    if (third_moment(gains, paired_gain(gains).mean) < 0) std::ranges::transform(gains, gains.begin(), std::negate{});
    const double low = paired_gain(gains).interval.value().low;
    const double step = 1e-9 * (1 + std::abs(low));
    const double sampling_error = gains.size() > 12 ? 0.007 : 0;
    EXPECT_LE(share_of_flips_as_high(gains, low - step), kLevel + sampling_error) << trial;
    EXPECT_GT(share_of_flips_as_high(gains, low + step), kLevel - sampling_error) << trial;
  }
}

TEST(PairedGain, EqualSolversRarelyGetAVerdict) {
  Rng rng(5);
  for (const auto& [name, noise] : kSymmetricNoises) {
    double rates = 0;
    constexpr std::array kSizes{2, 5, 6, 7, 8, 10, 13, 30, 200};
    for (const int cases : kSizes) {
      const double rate = verdict_rate(rng, noise, cases, 500);
      EXPECT_LE(rate, cases < 6 ? 0 : 0.075) << name << ' ' << cases;  // three standard errors of 500 samples
      rates += rate;
    }
    EXPECT_LE(rates / (kSizes.size() - 2), 0.05) << name;
  }
  EXPECT_LE(verdict_rate(rng, skewed, 20, 4000), 0.05);
}

TEST(PairedGain, WinsAndLossesOfOnePointGetAVerdictAtMostOnceInTwenty) {
  for (int cases = 2; cases <= 60; ++cases) EXPECT_LE(exact_rate_for_coins(cases), 0.05) << cases;
}

TEST(PairedGain, FindsMostOfWhatStudentsTestFinds) {
  Rng rng(6);
  // Student's test finds this gain 75 times in 100.
  EXPECT_GE(verdict_rate(rng, [](Rng& r) { return normal(r) + 2.8 / std::sqrt(20); }, 20, 2000), 0.68);
}

TEST(PairedGain, WinningEveryCaseIsBetterHoweverUneven) {
  for (const int cases : {6, 7, 10, 13, 30, 100, 5000}) {
    for (const double odd_one : {1e-30, 1.0, 1e6, 1e30}) {
      std::vector<double> gains(cases, 1);
      gains[3] = odd_one;
      EXPECT_EQ(paired_gain(gains).verdict(), "better") << cases << ' ' << odd_one;
    }
  }
}

TEST(PairedGain, TiesAreNoEvidence) {
  std::vector<double> gains(100);
  EXPECT_EQ(paired_gain(gains).verdict(), "the same");
  std::ranges::copy(std::array{0.1, 0.7, 1e6, 0.3, 1e-9}, gains.begin() + 40);
  EXPECT_EQ(paired_gain(gains).verdict(), "no clear difference");
  gains[90] = 0.2;
  EXPECT_EQ(paired_gain(gains).verdict(), "better");
}

TEST(PairedGain, FiveCasesAreTooFew) {
  const PairedGain gain = paired_gain(std::vector{1.0, 2.0, 3.0, 0.0, -1.0});
  EXPECT_EQ(std::tuple(gain.wins, gain.ties, gain.losses, gain.mean), std::tuple(3, 1, 1, 1));
  EXPECT_FALSE(gain.interval);
  EXPECT_EQ(paired_gain(std::vector(5, 1.0)).verdict(), "too few cases");
  EXPECT_EQ(paired_gain(std::vector(2, 0.0)).verdict(), "the same");
}

TEST(PairedGain, TheIntervalHoldsTheMeanAndOnlyChangesSignWhenTheRunsAreSwapped) {
  Rng rng(7);
  for (int trial = 0; trial < 600; ++trial) {
    std::vector<double> gains =
        sample(rng, kSymmetricNoises[trial % kSymmetricNoises.size()].noise, rng.between(6, 60));
    const PairedGain forward = paired_gain(gains);
    std::ranges::reverse(gains);
    std::ranges::transform(gains, gains.begin(), std::negate{});
    const auto [low, high] = forward.interval.value();
    const Interval backward = paired_gain(gains).interval.value();
    EXPECT_TRUE(low <= forward.mean && forward.mean <= high) << trial;
    EXPECT_NEAR(low, -backward.high, 1e-12 * (high - low));
    EXPECT_NEAR(high, -backward.low, 1e-12 * (high - low));
  }
}

}  // namespace
}  // namespace ahc
