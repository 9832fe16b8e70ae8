#include "stats/choice_rule.hpp"

#include <gtest/gtest.h>

#include <random>

namespace ahc {
namespace {

const std::vector<std::vector<double>> kAnyEdges(2);

// The noise is skewed, and grows with the first feature. Run 1 gains `lead` below 30, and loses it above.
std::vector<ChoiceCase> random_cases(std::mt19937_64& rng, std::size_t count, std::size_t runs, double lead) {
  std::vector<ChoiceCase> cases(count);
  for (ChoiceCase& input : cases) {
    input.features = {static_cast<double>(rng() % 100), static_cast<double>(rng() % 10)};
    while (input.worths.size() < runs)
      input.worths.push_back(std::exponential_distribution()(rng) * (1 + input.features[0] / 50));
    input.worths[1] += input.features[0] < 30 ? lead : -lead;
  }
  return cases;
}

ChoiceRule rule_for(const std::vector<ChoiceCase>& cases, const std::vector<std::vector<double>>& edges) {
  return fit_choice_rule(mapped(cases, [](const ChoiceCase& input) { return &input; }), edges);
}

TEST(ChoiceRule, EqualRunsSeldomShowAGain) {
  std::mt19937_64 rng(1);
  for (const auto& [count, runs] : {std::pair(30, 2), {100, 2}, {100, 10}, {300, 4}}) {
    int gains = 0;
    for (int trial = 0; trial < 200; ++trial)
      gains += held_out_gain(random_cases(rng, count, runs, 0), kAnyEdges).is_clearly_better();
    EXPECT_LE(gains, 6) << count << " cases, " << runs << " runs";
  }
}

TEST(ChoiceRule, FindsAThresholdAndItsGain) {
  std::mt19937_64 rng(2);
  const std::vector<ChoiceCase> cases = random_cases(rng, 400, 2, 10);
  const ChoiceRule rule = rule_for(cases, kAnyEdges);
  ASSERT_EQ(rule.sides.size(), 2);
  EXPECT_EQ(std::tuple(rule.feature, rule.edge, rule.sides[0].run, rule.sides[1].run), std::tuple(0, 30, 1, 0));
  const Interval gain = held_out_gain(cases, kAnyEdges).interval.value();
  EXPECT_TRUE(2 < gain.low && gain.low < 3 && 3 < gain.high && gain.high < 4) << gain.low << " to " << gain.high;
  EXPECT_EQ(rule_for(cases, {{25, 70}, {5}}).edge, 25);
}

TEST(ChoiceRule, FindsAMiddleRangeAndNeverClaimsMoreThanIsThere) {
  for (const auto& [low, high] : {std::pair(34, 67), {49, 100}}) {
    std::vector<ChoiceCase> cases;
    for (double size = 0; cases.size() < 100; ++size)
      cases.push_back({{size, 0}, {100, low <= size && size < high ? 150.0 : 50.0}});
    const double possible = std::min(high - low, 100 - (high - low)) / 2.0;
    const PairedGain gain = held_out_gain(cases, kAnyEdges);
    EXPECT_TRUE(gain.is_clearly_better() && gain.mean <= possible && gain.mean > possible - 2) << gain.mean;
  }
}

TEST(ChoiceRule, IsNeverWorseThanOneRunOnItsOwnCases) {
  std::mt19937_64 rng(3);
  for (int trial = 0; trial < 100; ++trial) {
    const std::vector<ChoiceCase> cases = random_cases(rng, 60, 3, trial % 5);
    const ChoiceRule whole = rule_for(cases, kAnyEdges);
    std::vector<double> lead_over(3);
    for (const ChoiceCase& input : cases) {
      for (std::size_t run = 0; run < 3; ++run)
        lead_over[run] += input.worths[whole.run_for(input)] - input.worths[run];
    }
    EXPECT_GE(std::ranges::min(lead_over), -1e-9);
  }
}

}  // namespace
}  // namespace ahc
