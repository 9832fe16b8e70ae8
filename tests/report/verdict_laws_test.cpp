// The laws of docs/comparing.md, on random histories.
#include <gmock/gmock.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/random.hpp"
#include "report/difference.hpp"
#include "report/score_table.hpp"
#include "stats/boards.hpp"

namespace ahc {
namespace {

using testing::HasSubstr;

// Runs of unequal strength on overlapping ranges of cases, some of which fail now and then, or always.
std::vector<RunScores> random_history(Rng& rng, Objective objective) {
  const int lowest = rng.chance(0.2) ? -20 : 1;
  std::vector<RunScores> runs;
  for (int id = rng.between(3, 8); id > 0; --id) {
    const double failing = std::array{0.0, 0.0, 0.15, 1.0}[rng.below(4)];
    const int strength = rng.between(0, 12);
    ScoreRow row(rng.chance(0.5) ? 12 : rng.between(1, 12));
    for (auto& score : row) score = rng.chance(failing) ? kFailed : lowest + strength + rng.between(0, 9);
    Run& run = runs.emplace_back(run_of(objective, id, row, rng.chance(0.7) ? 0 : rng.between(0, 14))).run;
    run.counts_for_best = rng.chance(0.9);
    run.solver.command = "./a.out";
    run.conditions.limits.seconds = rng.chance(0.9) ? 2 : 60;
  }
  return runs;
}

template <class Law>
void check_on_random_boards(Law law) {
  Rng rng(17);
  for (int trial = 0; trial < 600 && !testing::Test::HasFailure(); ++trial) {
    SCOPED_TRACE(trial);
    const auto objective = static_cast<Objective>(trial % 2);
    const std::vector<RunScores> runs = random_history(rng, objective);
    const Yardstick yardstick = yardstick_of(runs, static_cast<Metric>(trial / 2 % 4));
    const Scoreboard unmarked(runs, yardstick);
    const RunScores* const best = unmarked.champion() ? &runs[*unmarked.champion()] : nullptr;
    law(Scoreboard(runs, yardstick, best != nullptr ? std::optional(best->run.id) : std::nullopt));
  }
}

nlohmann::json json_of(const Scoreboard& board) {
  return nlohmann::json::parse(score_report(board, 0, TableFormat::kJson));
}

Scoreboard first_two_of(const Scoreboard& board) { return {{board.runs()[0], board.runs()[1]}, board.yardstick()}; }

TEST(VerdictLaws, ADifferenceDoesNotDependOnTheOtherRunsInTheTable) {
  check_on_random_boards([](const Scoreboard& board) {
    EXPECT_EQ(json_of(board)["runs"][1]["against_baseline"],
              json_of(first_two_of(board))["runs"][1]["against_baseline"]);
  });
}

TEST(VerdictLaws, ADifferenceIsTheSameFromBothSides) {
  check_on_random_boards([](const Scoreboard& board) {
    const PairedGain forward = paired(board, 0, 1);
    const PairedGain backward = paired(board, 1, 0);
    EXPECT_NEAR(forward.mean, -backward.mean, 1e-9);
    EXPECT_EQ(std::pair(forward.wins, forward.new_failures), std::pair(backward.losses, backward.fixed_failures));
  });
}

TEST(VerdictLaws, RowsGoByTheirDifferenceFromBestWhichIsMarked) {
  check_on_random_boards([](const Scoreboard& board) {
    const std::vector<std::size_t> order = board.best_first();
    const Table table = summary_table(board);
    std::vector<std::tuple<bool, int, double>> gains;
    for (const std::size_t run : order) {
      EXPECT_EQ(table.rows[gains.size()].back().text == "best", board.is_best(run));
      EXPECT_TRUE(!board.is_best(run) || run == board.leader());
      const PairedGain gain = paired(board, run, board.leader());
      gains.emplace_back(gain.pairs > 0,
                         board.yardstick().has_no_worst_score() ? -static_cast<int>(gain.new_failures) : 0, gain.mean);
    }
    EXPECT_TRUE(std::ranges::is_sorted(gains, std::greater{}));
  });
}

TEST(VerdictLaws, BestHasAnAcceptedCaseWheneverARunHas) {
  check_on_random_boards([](const Scoreboard& board) {
    const auto has_accepted = [](const RunScores& run) { return run.run.counts_for_best && run.sheet.accepted() > 0; };
    const std::optional<std::size_t> best = board.champion();
    EXPECT_EQ(best.has_value(), std::ranges::any_of(board.runs(), has_accepted));
    EXPECT_TRUE(!best || has_accepted(board.runs()[*best]));
  });
}

TEST(VerdictLaws, OnTheSameCasesBestHasTheBestMean) {
  Rng rng(3);
  for (int trial = 0; trial < 300; ++trial) {
    std::vector<ScoreRow> rows(rng.between(1, 9), ScoreRow(6));
    for (ScoreRow& row : rows)
      std::ranges::generate(row, [&] { return rng.chance(0.1) ? kFailed : rng.between(1, 50); });
    const Scoreboard board =
        board_of(Objective::kMaximise, rows, trial % 2 == 0 ? Metric::kAbsolute : Metric::kRelative);
    for (std::size_t run = 0; run < rows.size(); ++run)
      EXPECT_LE(*board.summary(run).by(board.metric()), *board.summary(*board.champion()).by(board.metric()) + 1e-9);
  }
}

TEST(VerdictLaws, FailuresOnSolvedCasesAreSaidFirst) {
  check_on_random_boards([](const Scoreboard& board) {
    std::size_t newly_failed = 0;
    for (const CaseScore& ours : board.runs()[1].sheet.cases) {
      for (const CaseScore& theirs : board.runs()[0].sheet.cases)
        newly_failed += ours.id == theirs.id && ours.is_failure() && !theirs.is_failure();
    }
    const std::string verdict = difference_table(first_two_of(board), 0).rows.at(0).back().text;
    EXPECT_EQ(verdict.starts_with(std::to_string(newly_failed) + " new failure"), newly_failed > 0) << verdict;
    EXPECT_EQ(json_of(board)["runs"][1]["against_baseline"]["new_failures"], newly_failed);
    if (newly_failed == 0) return;
    EXPECT_THAT(verdict, testing::Not(HasSubstr("no clear difference")));
    EXPECT_THAT(json_of(board)["notes"][0].get<std::string>(), HasSubstr(" failed "));
  });
}

TEST(VerdictLaws, DifferentLimitsAreNoted) {
  check_on_random_boards([](const Scoreboard& board) {
    const auto is_unlike_first = [&](const RunScores& other) {
      return other.run.conditions.limits != board.runs()[0].run.conditions.limits;
    };
    for (const TableFormat format : {TableFormat::kTable, TableFormat::kMarkdown, TableFormat::kJson}) {
      EXPECT_EQ(score_report(board, 0, format).find("different time limits") != std::string::npos,
                std::ranges::any_of(board.runs(), is_unlike_first));
    }
  });
}

TEST(VerdictLaws, AFailureNeverRaisesARow) {
  Rng rng(4);
  for (int trial = 0; trial < 800; ++trial) {
    std::vector<ScoreRow> rows(3, ScoreRow(6));
    for (ScoreRow& row : rows) std::ranges::generate(row, [&] { return rng.between(1, 500); });
    rows[2] = rows[1];
    rows[2][rng.below(6)] = kFailed;
    const auto order =
        board_of(static_cast<Objective>(trial % 2), rows, static_cast<Metric>(trial / 2 % 4)).best_first();
    EXPECT_LT(std::ranges::find(order, 1), std::ranges::find(order, 2)) << trial;
  }
}

TEST(Champion, OneLargeGainDoesNotPayForManyFailures) {
  std::vector rows{ScoreRow(20, 100), ScoreRow(20, kFailed)};
  rows[0][0] = 10'000;
  rows[1][0] = 10;
  EXPECT_EQ(board_of(Objective::kMinimise, rows).champion(), 0U);
}

TEST(Champion, ASmallRunDoesNotPassTheTitleToOneThatALargeRunBeats) {
  const auto run = [](RunId id, Score on_ten, Score on_the_rest, std::size_t cases) {
    ScoreRow row(cases, on_the_rest);
    std::fill_n(row.begin(), 10, on_ten);
    return run_of(Objective::kMaximise, id, row);
  };
  const std::vector runs{run(1, 100, 100, 100), run(2, 101, 0, 10), run(3, 102, 50, 100)};
  EXPECT_EQ(Scoreboard(runs, {Objective::kMaximise, Metric::kAbsolute}).champion(), 0U);
}

}  // namespace
}  // namespace ahc
