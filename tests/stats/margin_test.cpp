#include <gtest/gtest.h>

#include "stats/simulated_gains.hpp"

namespace ahc::simulated {
namespace {

constexpr double kMargin = 0.001;

bool is_called_below_margin(Rng& rng, const Noise& gain) {
  MarginTest test(kMargin);
  for (int pair = 0; pair < 3000 && !test.is_below(); ++pair) test.add(gain(rng));
  return test.is_below();
}

TEST(MarginTest, SeldomDropsAGainOfTheMargin) {
  constexpr int kDuels = 500;
  const std::vector<Noise> gains{[](Rng& rng) { return kMargin + 0.012 * normal(rng); },
                                 [](Rng& rng) { return kMargin + 0.012 * very_skewed(rng); },
                                 [](Rng& rng) { return kMargin + 0.03 * mostly_tied(rng); },
                                 [](Rng& rng) { return rng.chance(0.025) ? 40 * kMargin : 0; },
                                 [](Rng& rng) { return rng.chance(0.2) ? -1 : 0.25 + kMargin / 0.8; }};
  for (Rng rng(1); const Noise& gain : gains) {
    int dropped = 0;
    for (int duel = 0; duel < kDuels; ++duel) dropped += is_called_below_margin(rng, gain);
    EXPECT_LE(dropped, 0.07 * kDuels);
  }
}

TEST(MarginTest, NeedsHalfTheCasesOfAFixedTestAndErrsNoMore) {
  Rng rng(1);
  const auto [duel, fixed] = simulate_gates(rng, 0.012, 20000);
  EXPECT_LE(duel.pairs, fixed.pairs / 2);
  EXPECT_LE(duel.kept_without_gain + duel.dropped_with_gain, fixed.kept_without_gain + fixed.dropped_with_gain);
}

TEST(MarginTest, ForecastsThePairsThatTiesNeed) {
  MarginTest test(kMargin);
  for (int pair = 0; pair < 20; ++pair) test.add(0);
  const double forecast = test.pairs_to_go();
  int pairs = 0;
  for (; !test.is_below(); ++pairs) test.add(0);
  EXPECT_NEAR(forecast, pairs, 3);
}

}  // namespace
}  // namespace ahc::simulated
