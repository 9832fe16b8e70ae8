#include "search/annealing_loop.hpp"

#include <gmock/gmock.h>

#include <array>
#include <cmath>
#include <vector>

#include "benchmarks/landscapes.hpp"

namespace ahc::search {
namespace {

TEST(AnnealingLoop, AcceptsRealGainsByMetropolisAlsoFarInTheTail) {
  constexpr double kSteps = 20'000'000;
  constexpr double kTemperature = 0.25;
  Context context{Budget::of_work(kSteps)};
  constexpr std::array kLosses{0.0, 0.1, 1.0, 2.0, 3.0};
  std::array<int, kLosses.size()> accepted{};
  for (AnnealingLoop loop(context, kTemperature, kTemperature); loop.next();) {
    for (std::size_t kind = 0; kind < kLosses.size() && loop.accepts(-kLosses[kind]); ++kind) ++accepted[kind];
  }
  for (std::size_t kind = 0; kind < kLosses.size(); ++kind) {
    const double expected = kSteps * std::exp(-kLosses[kind] / kTemperature);
    const double half_an_entry = kSteps / 8192 / 2;  // of the table; rarer thresholds are drawn exactly
    const double rounding = expected > 2 * half_an_entry ? half_an_entry : 0;
    EXPECT_NEAR(accepted[kind], expected, 4 * std::sqrt(expected) + rounding) << kLosses[kind];
  }
}

TEST(AnnealingLoop, EachPhaseCoolsFromHotToColdInItsShare) {
  Context context{Budget::of_work(10'000)};
  context.budget.spend(5000);
  for (const auto& [share, steps] : {std::pair(0.2, 1000), {0.5, 2000}, {1.0, 2000}}) {
    std::vector<double> temperatures;
    AnnealingLoop loop(context, 1000, 10, share);
    while (loop.next()) {
      EXPECT_NEAR(loop.progress(), static_cast<double>(temperatures.size()) / steps, 0.002);
      temperatures.push_back(loop.temperature());
      EXPECT_EQ(loop.steps(), temperatures.size());
    }
    EXPECT_FALSE(loop.next());
    ASSERT_EQ(temperatures.size(), steps);
    EXPECT_EQ(temperatures.front(), 1000);
    EXPECT_NEAR(temperatures[steps / 2], 100, 1);
    EXPECT_NEAR(temperatures.back(), 10, 0.1);
  }
  EXPECT_EQ(context.budget.work_done(), 10'000);
}

TEST(Context, GivesEachPhaseItsShareAndItsOwnRandomNumbers) {
  Context context{Budget::of_work(1000)};
  Context first = context.split(0.2);
  Context second = context.split(0.5);
  EXPECT_EQ(std::pair(first.budget.size(), second.budget.size()), std::pair(200.0, 400.0));
  EXPECT_NE(first.rng.bits(), second.rng.bits());
}

TEST(AnnealingLoop, ChargesOnlyTheStepsMade) {
  Rng rng;
  for (int round = 0; round < 100; ++round) {
    Context context{Budget::of_work(1'000'000)};
    const int steps = rng.between(1, 5000);
    for (AnnealingLoop loop(context, 5, 1); loop.next() && loop.steps() < steps;) {
      const double threshold = loop.threshold();
      if (rng.chance(0.01)) loop.end_batch();
      ASSERT_EQ(loop.threshold(), threshold);
    }
    EXPECT_EQ(context.budget.work_done(), steps);
  }
}

TEST(AnnealingLoop, CountsACostlyStepOnceAndChargesAllOfIt) {
  Context context{Budget::of_work(100'000)};
  std::int64_t steps = 0;
  for (AnnealingLoop loop(context, 5, 1); loop.next(); loop.spend(24)) ASSERT_EQ(loop.steps(), ++steps);
  EXPECT_EQ(steps, 4000);
}

// The sum of the accepted gains, without their scale.
double annealed_spins(double hot, double cold, double scale) {
  benchmarks::Spins spins(Rng(0));
  Context context{Budget::of_work(500'000)};
  double total = 0;
  for (AnnealingLoop loop(context, hot, cold); loop.next();) {
    const auto gain = static_cast<double>(spins.gain<0>(loop.rng()).value_or(0));
    if (loop.accepts(gain * scale)) spins.make<0>(), total += gain;
  }
  return total;
}

TEST(AnnealingLoop, ChoosesTemperaturesAsGoodAsTunedOnesAtAnyScale) {
  const double climbed = annealed_spins(0, 0, 1);
  const double tuned = annealed_spins(100, 10, 1) - climbed;
  for (const double scale : {1e-5, 1.0, 1e7})
    EXPECT_GT(annealed_spins(kAuto, 1, scale) - climbed, 0.9 * tuned) << scale;
}

TEST(AnnealingLoop, AcceptsNoLossAtTemperatureZero) {
  Context context{Budget::of_work(1000)};
  for (AnnealingLoop loop(context, 0, 0); loop.next();) ASSERT_TRUE(loop.accepts(0) && !loop.accepts(-1e-9));
}

}  // namespace
}  // namespace ahc::search
