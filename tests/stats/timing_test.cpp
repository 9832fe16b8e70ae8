#include "stats/timing.hpp"

#include <gtest/gtest.h>

#include "core/random.hpp"
#include "stats/boards.hpp"

namespace ahc {
namespace {

std::vector<CaseResult> cases_with_times(const std::vector<double>& times) {
  std::vector<CaseResult> cases;
  for (const double time : times) {
    const auto id = std::ssize(cases);
    cases.push_back({{id, {id, id}}, {.verdict = Verdict::kAccepted, .score = 1, .usage = {.wall_ms = time}}});
  }
  return cases;
}

TEST(TimeSpread, APercentileIsTheLeastTimeThatThisShareOfTheCasesKeeps) {
  Rng rng(1);
  for (int trial = 0; trial < 200; ++trial) {
    std::vector<double> times(rng.between(1, 400));
    for (double& time : times) time = rng.between(1, 3000);
    const TimeSpread spread = time_spread_of(cases_with_times(times), [](CaseId) { return Features{}; });
    const auto percentile = [&](std::ptrdiff_t percent) {
      double least = INFINITY;
      for (const double time : times) {
        const auto kept = std::ranges::count_if(times, [&](double other) { return other <= time; });
        if (100 * kept >= percent * std::ssize(times)) least = std::min(least, time);
      }
      return least;
    };
    EXPECT_EQ(spread.median, percentile(50));
    EXPECT_EQ(spread.percentile_99, percentile(99));
    EXPECT_EQ(spread.slowest.front().result.usage.wall_ms, percentile(100));
  }
}

TEST(TimeSpread, NamesAFeatureOnlyIfTheTimeDependsOnIt) {
  const auto features = [](CaseId id) { return Features{{"A", id % 2}, {"N", id}, {"same", 7}}; };
  std::vector<double> times(20, 1000);
  EXPECT_FALSE(time_spread_of(cases_with_times(times), features).split);
  std::fill_n(times.begin(), 10, 200);
  const TimeSplit split = time_spread_of(cases_with_times(times), features).split.value_or(TimeSplit{});
  EXPECT_EQ(std::tuple(split.feature, split.edge, split.means), std::tuple("N", 9, std::array{200.0, 1000.0}));
}

TEST(SystemTest, FailuresThatABatchDoesNotRuleOutAreThoseOfTheManual) {
  for (const auto& [cases, failures] : {std::pair(100, 60), {500, 12}, {2000, 3}, {6000, 1}})
    EXPECT_EQ(failures_not_ruled_out(cases), failures);
}

TEST(SpeedSweep, ALowerScoreIsAGainWhenMinimisingAndFailedCasesAreLeftOut) {
  std::vector runs{run_of(Objective::kMinimise, 1, {100, 100, kFailed}), run_of(Objective::kMinimise, 2, {25, 25, 5}),
                   run_of(Objective::kMinimise, 3, {1, 1, 1})};
  runs[0].run.conditions.work = 10;
  runs[1].run.conditions.work = 40;
  for (RunScores& scores : runs) scores.run.solver.command = "a";
  runs[2].run.solver.command = "b";
  runs[2].run.conditions.work = 80;
  const std::vector<SpeedSweep> sweeps = speed_sweeps({runs, yardstick_of(runs, Metric::kAbsolute)});
  ASSERT_EQ(sweeps.size(), 1);
  EXPECT_EQ(sweeps.front().doubling.pairs, 2);
  EXPECT_NEAR(sweeps.front().doubling.mean, 1, 1e-9);
}

}  // namespace
}  // namespace ahc
