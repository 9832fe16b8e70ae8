// Every entrant's score on every case of a contest, and the rule that turns the scores into points.
#pragma once

#include "stats/yardstick.hpp"
#include "support/csv.hpp"

namespace ahc {

enum class ScoreType : std::uint8_t { kRaw, kMax, kMin, kRankMax, kRankMin };
inline constexpr EnumNames<ScoreType, 5> kScoreTypeNames{"score type", {"raw", "max", "min", "rank_max", "rank_min"}};

inline Objective objective_of(ScoreType type) {
  return type == ScoreType::kMin || type == ScoreType::kRankMin ? Objective::kMinimise : Objective::kMaximise;
}

struct StandingsCase {
  ListedInput input;
  std::vector<Score> scores{};  // of each entrant; a negative one is a failure
  Slot own{};                   // the same case in a run of ours
};

struct Standings {
  ScoreType type = ScoreType::kRaw;
  Score base = kOfficialScale;  // the points of a case's winner, unless they are raw
  std::vector<std::string> entrants{};
  std::vector<StandingsCase> cases{};
  std::string inputs_file{};  // for messages
};

std::optional<Score> best_among(const std::vector<Score>& scores, Objective objective);  // that are no failures

// Replaces each score with its points. A failure stays negative.
void award_points(Standings& standings);

// The entrants' points, summed over some cases.
struct Tally {
  std::vector<WideScore> totals{};
  std::vector<std::size_t> failures{};
  std::size_t cases = 0;

  void add(const StandingsCase& awarded);
  std::size_t rank_of(std::size_t entrant) const;  // from 1; equal totals share the better rank
};

}  // namespace ahc
