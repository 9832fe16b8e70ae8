#include "tune/race.hpp"

#include <gtest/gtest.h>

#include <random>

namespace ahc {
namespace {

constexpr std::size_t kRaceCases = 100;

Trial trial_to_run() { return {.results = std::vector<std::optional<Result>>(kRaceCases)}; }

Trial leader_scoring(Score score) {
  return {.results = std::vector<std::optional<Result>>(kRaceCases, Result{.score = score}), .gain = 50};
}

TEST(Race, NeverPrunesATrialWhoseMeanIsAhead) {
  std::mt19937 random(1);
  const Trial leader = leader_scoring(1000);
  int hopeless = 0;
  for (int round = 0; round < 200; ++round) {
    Race race(Objective::kMaximise, Metric::kAbsolute, trial_to_run(), &leader);
    Score lead = 0;
    for (std::size_t index = 0; index < kRaceCases; ++index) {
      const Score gain = random() % 20 == 0 ? 200 : -10;  // it mostly loses, and now and then wins by far more
      lead += gain;
      race.add(index, {.score = 1000 + gain});
      ASSERT_FALSE(lead >= 0 && race.is_hopeless());
      hopeless += race.is_hopeless();
    }
  }
  EXPECT_GT(hopeless, 0);
}

// The share of races that are given up at some point, of those that would end `ahead` or not.
double share_pruned(Score advantage, bool ahead) {
  std::mt19937 random(2);
  const Trial leader = leader_scoring(1000);
  int races = 0;
  int pruned = 0;
  while (races < 300) {
    Race race(Objective::kMaximise, Metric::kAbsolute, trial_to_run(), &leader);
    bool was_hopeless = false;
    for (std::size_t index = 0; index < kRaceCases; ++index) {
      was_hopeless |= race.is_hopeless();
      race.add(index, {.score = 900 + advantage + static_cast<Score>(random() % 201)});
    }
    if ((race.trial().gain > leader.gain) != ahead) continue;
    ++races;
    pruned += was_hopeless;
  }
  return static_cast<double>(pruned) / races;
}

// The noise has a standard deviation of 58.
TEST(Race, SeldomPrunesATrialThatIsALittleBetter) { EXPECT_LT(share_pruned(12, true), 0.1); }

TEST(Race, PrunesMostOfTheEqualsThatWouldEndBehindAndFewOfTheOthers) {
  EXPECT_GT(share_pruned(0, false), 0.8);
  EXPECT_LT(share_pruned(0, true), 0.25);
}

TEST(Race, FailuresCountAgainstATrialUnderEveryObjectiveAndMetric) {
  const Trial leader = leader_scoring(1000);
  for (const Objective objective : {Objective::kMaximise, Objective::kMinimise}) {
    for (const Metric metric : {Metric::kAbsolute, Metric::kRelative, Metric::kLog, Metric::kRank}) {
      Race race(objective, metric, trial_to_run(), &leader);
      for (std::size_t index = 0; index < 8; ++index) race.add(index, {.verdict = Verdict::kTimeLimit});
      EXPECT_TRUE(race.is_hopeless());
      EXPECT_LT(race.trial().gain, leader.gain);
    }
  }
}

TEST(Race, AGainIsCountedFromTheDefaultsAndSkipsInternalErrors) {
  const Trial leader = leader_scoring(1000);
  Race race(Objective::kMinimise, Metric::kAbsolute, trial_to_run(), &leader);
  race.add(0, {.verdict = Verdict::kInternalError});
  EXPECT_FALSE(race.has_pairs());
  race.add(1, {.score = 990});
  race.add(2, {.score = 970});
  EXPECT_DOUBLE_EQ(race.trial().gain, 70);
}

}  // namespace
}  // namespace ahc
