// What one result is worth, and how much better it is than another on the same case.
// Neither depends on which other runs stand beside them.
#pragma once

#include <unordered_set>

#include "store/records.hpp"

namespace ahc {

// Holds any sum or difference of 64-bit scores.
using WideScore = __int128_t;

using CaseSet = std::unordered_set<CaseId>;

inline bool is_percentage(Metric metric) { return metric == Metric::kRelative || metric == Metric::kRank; }

class Yardstick {
 public:
  // On a case that `bests` lacks, the best of the results at hand is the reference. Only one solver ran the `lone`
  // ones.
  Yardstick(Objective objective, Metric metric, BestScores bests = {}, CaseSet lone = {});

  Objective objective() const { return objective_; }
  Metric metric() const { return metric_; }

  // Then a failure's price is our own choice, and it may be less than a poor answer's.
  bool has_no_worst_score() const { return objective_ == Objective::kMinimise && !is_percentage(metric_); }

  bool is_lone(CaseId id) const { return lone_->contains(id); }

  // The share of the best score, and 0 for a failure. Nothing if it was accepted without a score, or on a lone case.
  std::optional<double> relative(const CaseScore& entry) const;
  std::optional<double> relative(const CaseResult& entry) const;  // nothing for an internal error either

  // Above 0 if `a` is better than `b`. Nothing if both were accepted and one has no score.
  // A failure gets a relative and a rank score of 0. In the other metrics it stands as a score of 0 if that is worse
  // than the other's, and otherwise as twice as bad. Ranks are those of a contest between the two.
  std::optional<double> gain(const CaseScore& a, const CaseScore& b) const {
    if (!a.is_failure() && !b.is_failure() && !(a.has_score && b.has_score)) return std::nullopt;
    if (a.is_failure() != b.is_failure() && !a.has_score && !b.has_score) return a.is_failure() ? -1 : 1;
    return a.has_score || b.has_score ? gain_by_score(a, b) : 0;
  }

 private:
  // Negated when minimising, so that higher is better.
  WideScore orient(WideScore score) const { return objective_ == Objective::kMaximise ? score : -score; }
  WideScore reference(CaseId id, WideScore best_at_hand) const;
  double gain_by_score(const CaseScore& a, const CaseScore& b) const;

  Objective objective_;
  Metric metric_;
  std::shared_ptr<const BestScores> bests_;
  std::shared_ptr<const CaseSet> lone_;
};

// 1 if a higher worth is better, else -1.
int direction_of(Metric metric, Objective objective);

inline constexpr Score kOfficialScale = 1'000'000'000;

// round(base * part / whole) in exact arithmetic, as the contests round.
WideScore official_points(WideScore part, WideScore whole, Score base = kOfficialScale);

// log10, continued below 1 so that it keeps the order of all scores.
double ordered_log10(WideScore score);

}  // namespace ahc
