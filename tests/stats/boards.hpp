// Scoreboards from rows of scores.
#pragma once

#include <optional>
#include <vector>

#include "stats/history.hpp"
#include "stats/scoreboard.hpp"

namespace ahc {

// A score for each case; none is a failure.
using ScoreRow = std::vector<std::optional<Score>>;
inline constexpr std::optional<Score> kFailed;

inline RunScores run_of(Objective objective, RunId id, const ScoreRow& row, CaseId first_case = 0) {
  RunScores scores{{.id = id, .name = std::to_string(id), .objective = objective, .solver_id = id}};
  for (const auto& score : row) {
    const auto position = std::ssize(scores.sheet.cases);
    const CaseId input = first_case + position;
    scores.sheet.add({{position, {input, input}}, {score ? Verdict::kAccepted : Verdict::kWrongAnswer, score}}, {});
  }
  return scores;
}

inline Yardstick yardstick_of(const std::vector<RunScores>& runs, Metric metric) {
  CaseRecords records(Run{});
  for (const RunScores& run : runs) records.add(run);
  return records.yardstick(runs.front().run.objective, metric);
}

inline Scoreboard board_of(Objective objective, const std::vector<ScoreRow>& rows, Metric metric = Metric::kAbsolute) {
  std::vector<RunScores> runs;
  runs.reserve(rows.size());
  for (const ScoreRow& row : rows) runs.push_back(run_of(objective, std::ssize(runs) + 1, row));
  return {runs, yardstick_of(runs, metric)};
}

inline PairedGain paired(const Scoreboard& board, std::size_t run, std::size_t other) {
  return board.baseline(other).gain_of(board.runs()[run].sheet);
}

}  // namespace ahc
