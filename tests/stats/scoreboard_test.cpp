#include "stats/scoreboard.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/random.hpp"
#include "stats/boards.hpp"
#include "stats/cautions.hpp"
#include "stats/number_text.hpp"

namespace ahc {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::vector<ScoreRow> random_rows(Rng& rng, int lowest) {
  std::vector<ScoreRow> rows(rng.between(2, 5), ScoreRow(rng.between(1, 6)));
  for (ScoreRow& row : rows) {
    for (auto& score : row) score = rng.chance(0.2) ? kFailed : rng.between(lowest, 7);
  }
  return rows;
}

// Relative and rank score of one run on one case, straight from the contests' rules.
std::pair<double, double> by_the_rules(Objective objective, const std::vector<ScoreRow>& rows, std::size_t run,
                                       std::size_t id) {
  if (!rows[run][id]) return {0, 0};
  const Score mine = *rows[run][id];
  Score best = mine;
  double better = 0;
  double tied = -1;
  for (const ScoreRow& row : rows) {
    if (!row[id]) continue;
    if (is_better(objective, *row[id], best)) best = *row[id];
    better += is_better(objective, *row[id], mine);
    tied += *row[id] == mine;
  }
  const double ratio = static_cast<double>(std::min(mine, best)) / static_cast<double>(std::max(mine, best));
  return {std::round(1e9 * ratio) / 1e9, std::round(1e9 * (1 - (better + tied / 2) / rows.size())) / 1e9};
}

TEST(Scoreboard, FollowsTheOfficialFormulas) {
  Rng rng(1);
  for (int trial = 0; trial < 500; ++trial) {
    const auto objective = static_cast<Objective>(trial % 2);
    const std::vector<ScoreRow> rows = random_rows(rng, 1);
    double relative = 0;
    double rank = 0;
    for (std::size_t id = 0; id < rows[0].size(); ++id) {
      relative += by_the_rules(objective, rows, 0, id).first / rows[0].size();
      rank += by_the_rules(objective, rows, 0, id).second / rows[0].size();
    }
    const RunSummary summary = board_of(objective, rows).summary(0);
    EXPECT_NEAR(*summary.relative, relative, 1e-12);
    EXPECT_NEAR(*summary.rank, rank, 1e-12);
  }
}

TEST(Scoreboard, AFailureNeverHelpsUnderAnyMetricOrSign) {
  Rng rng(2);
  for (int trial = 0; trial < 2000; ++trial) {
    std::vector<ScoreRow> rows = random_rows(rng, trial % 3 == 0 ? -7 : 0);
    rows[1] = rows[0];
    rows[1][0] = kFailed;
    const Scoreboard board = board_of(static_cast<Objective>(trial % 2), rows, static_cast<Metric>(rng.below(4)));
    EXPECT_LE(paired(board, 1, 0).mean, 0);
    const auto whole = board.summary(0).by(board.metric());
    if (const auto broken = board.summary(1).by(board.metric())) {
      EXPECT_LE(direction_of(board.metric(), board.objective()) * (*broken - whole.value()), 0);
    }
  }
}

TEST(Scoreboard, ABrokenRunHasNoMeanWhenMinimising) {
  const Scoreboard board = board_of(Objective::kMinimise, {{1, kFailed}, {50, 60}});
  EXPECT_FALSE(board.summary(0).total);
  EXPECT_THAT(board.best_first(), ElementsAre(1, 0));
  EXPECT_THAT(comparison_cautions(board), ElementsAre(HasSubstr("no total or mean")));
}

TEST(Scoreboard, ACaseNobodySolvedIsWorthNothing) {
  for (const Objective objective : {Objective::kMaximise, Objective::kMinimise}) {
    const RunSummary summary = board_of(objective, {{kFailed, 5}, {kFailed, 5}}).summary(0);
    EXPECT_EQ(summary.relative, 0.5);
    EXPECT_EQ(summary.wins, 1U);
  }
}

TEST(Scoreboard, KeepsLargeScoresExact) {
  constexpr Score kLargest = std::numeric_limits<Score>::max();
  const Scoreboard board = board_of(Objective::kMaximise, {{kLargest, kLargest, kLargest - 1}, ScoreRow(3, kLargest)});
  EXPECT_EQ(exact_quotient(*board.summary(0).total), "27670116110564327420");
  EXPECT_EQ(exact_quotient(*board.summary(0).total, 3, 2), "9223372036854775806.67");
  EXPECT_EQ(paired(board, 0, 1).losses, 1U);
  EXPECT_THAT(board.best_first(), ElementsAre(1, 0));
}

TEST(NumberText, RoundsAndGroups) {
  EXPECT_EQ(exact_quotient(3 + 4 + 4, 3, 2), "3.67");
  EXPECT_EQ(exact_quotient(-1, 8, 2), "-0.13");
  EXPECT_EQ(exact_quotient(-1, 1000, 1), "0.0");
  EXPECT_EQ(with_separators("-1234567.8912"), "-1,234,567.8912");
  EXPECT_EQ(signed_text(0.012345, 0.05), "+0.0123");
}

TEST(TimingCautions, WarnOfTheLimitAndOfCrowdedCores) {
  const auto cautions = [](Usage usage, int jobs) {
    return timing_cautions({{.conditions = {.limits = {2}, .jobs = jobs}}, {{{}, {.usage = usage}}}});
  };
  EXPECT_THAT(cautions({1000, 990}, 8), ElementsAre());
  EXPECT_THAT(cautions({1970, 1960}, 8), ElementsAre(HasSubstr("close to the time limit")));
  EXPECT_THAT(cautions({1000, 500}, 8), ElementsAre(HasSubstr("smaller --jobs")));
  EXPECT_THAT(cautions({1000, 500}, 1), ElementsAre());
}

}  // namespace
}  // namespace ahc
