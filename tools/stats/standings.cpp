#include "stats/standings.hpp"

#include "stats/ranking.hpp"

namespace ahc {
namespace {

// The formula has no value for 0 / 0. No score is better than a cost of 0, and a score of 0 earns nothing.
void award_by_ratio(std::vector<Score>& scores, Objective objective, Score base) {
  const Score best = best_among(scores, objective).value_or(0);
  for (Score& score : scores) {
    const auto [part, whole] = std::minmax(score, best);
    if (score > 0) {
      score = static_cast<Score>(official_points(part, whole, base));
    } else if (score == 0 && objective == Objective::kMinimise) {
      score = base;
    }
  }
}

void award_by_rank(std::vector<Score>& scores, Objective objective, Score base) {
  std::vector<Placing> scored;
  for (std::size_t entrant = 0; entrant < scores.size(); ++entrant) {
    if (scores[entrant] >= 0) scored.push_back({scores[entrant], entrant});
  }
  rank_on_case(scored, scores.size(), objective, base,
               [&](std::size_t entrant, Score points, bool /*is_first*/) { scores[entrant] = points; });
}

}  // namespace

std::optional<Score> best_among(const std::vector<Score>& scores, Objective objective) {
  std::optional<Score> best;
  for (const Score score : scores) {
    if (score >= 0 && (!best || is_better(objective, score, *best))) best = score;
  }
  return best;
}

void award_points(Standings& standings) {
  if (standings.type == ScoreType::kRaw) return;
  const bool is_by_ratio = standings.type == ScoreType::kMax || standings.type == ScoreType::kMin;
  for (StandingsCase& one : standings.cases)
    (is_by_ratio ? award_by_ratio : award_by_rank)(one.scores, objective_of(standings.type), standings.base);
}

void Tally::add(const StandingsCase& awarded) {
  totals.resize(awarded.scores.size());
  failures.resize(awarded.scores.size());
  for (std::size_t entrant = 0; entrant < totals.size(); ++entrant) {
    totals[entrant] += std::max<Score>(awarded.scores[entrant], 0);
    failures[entrant] += awarded.scores[entrant] < 0;
  }
  ++cases;
}

std::size_t Tally::rank_of(std::size_t entrant) const {
  return 1 + std::ranges::count_if(totals, [&](WideScore total) { return total > totals[entrant]; });
}

}  // namespace ahc
