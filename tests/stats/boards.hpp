// Scoreboards from rows of scores.
#pragma once

#include <optional>
#include <vector>

#include "stats/scoreboard.hpp"

namespace ahc {

// A score for each case; none is a failure.
using ScoreRow = std::vector<std::optional<Score>>;
inline constexpr std::optional<Score> kFailed;

inline RunScores run_of(Objective objective, RunId id, const ScoreRow& row, CaseId first_case = 0) {
  RunScores scores{{.id = id, .name = std::to_string(id), .objective = objective}};
  for (const auto& score : row) {
    const auto position = std::ssize(scores.sheet.cases);
    scores.sheet.add({{position, {first_case + position}}, {score ? Verdict::kAccepted : Verdict::kWrongAnswer, score}},
                     {});
  }
  return scores;
}

inline BestScores reference_scores_of(std::span<const RunScores> runs) {
  BestScores references = best_scores_of(runs);
  references.merge(best_scores_of(runs, /*counting=*/false));
  return references;
}

inline Scoreboard board_of(Objective objective, const std::vector<ScoreRow>& rows, Metric metric = Metric::kAbsolute) {
  std::vector<RunScores> runs;
  runs.reserve(rows.size());
  for (const ScoreRow& row : rows) runs.push_back(run_of(objective, std::ssize(runs) + 1, row));
  return {runs, {objective, metric, reference_scores_of(runs)}};
}

}  // namespace ahc
