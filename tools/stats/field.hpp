// The results of several runs on one case, and what each is worth under every metric.
#pragma once

#include <optional>
#include <vector>

#include "store/records.hpp"

namespace ahc {

// Holds any sum or difference of 64-bit scores.
using WideScore = __int128_t;

class Field {
 public:
  // Precondition: the entrants are judged. `best_ever` is the reference for relative scores; without one, the best
  // entrant is.
  Field(Objective objective, const std::vector<const Result*>& entrants, std::optional<Score> best_ever = {});

  // An entrant's worth in the metric's own units. Nothing if it was accepted without a score.
  // A failure gets a relative and a rank score of 0. In the other metrics it stands as a score of 0 if that is worse
  // than every entrant's, and otherwise as twice as bad as the worst; with no score to go by, it has no worth.
  std::optional<double> worth(Metric metric, const Result& entrant) const;

  // Above 0 if `a` is better than `b`. Nothing if both were accepted and one has no score.
  std::optional<double> gain(Metric metric, const Result& a, const Result& b) const;

  // Whether no entrant did better.
  bool is_top(const Result& entrant) const;

  std::size_t size() const { return size_; }

 private:
  // Scores are kept oriented: negated when minimising, so that higher is better.
  WideScore orient(WideScore score) const { return objective_ == Objective::kMaximise ? score : -score; }
  std::optional<WideScore> standing(const Result& entrant) const;
  double relative_score(WideScore oriented) const;
  double rank_score(WideScore oriented) const;

  Objective objective_;
  std::size_t size_;
  std::vector<WideScore> ascending_;
  WideScore reference_ = 0;
};

// 1 if a higher worth is better, else -1.
int direction_of(Metric metric, Objective objective);

// The gain of `a` over `b` when they are the only entrants.
std::optional<double> gain_in_pair(Objective objective, Metric metric, const Result& a, const Result& b);

}  // namespace ahc
