#include "stats/yardstick.hpp"

#include <cassert>

namespace ahc {
namespace {

double official_ratio(WideScore part, WideScore whole) {
  return static_cast<double>(official_points(part, whole)) / kOfficialScale;
}

// Both scores are oriented.
double share_of(WideScore best, WideScore score) {
  if (best > 0) return official_ratio(std::max<WideScore>(score, 0), best);
  if (score < 0) return official_ratio(-best, -score);
  return 1;
}

}  // namespace

Yardstick::Yardstick(Objective objective, Metric metric, BestScores bests, CaseSet lone)
    : objective_(objective),
      metric_(metric),
      bests_(std::make_shared<const BestScores>(std::move(bests))),
      lone_(std::make_shared<const CaseSet>(std::move(lone))) {}

WideScore Yardstick::reference(CaseId id, WideScore best_at_hand) const {
  const auto best = bests_->find(id);
  return best == bests_->end() ? best_at_hand : orient(best->second);
}

std::optional<double> Yardstick::relative(const CaseScore& entry) const {
  if (!entry.has_score) return entry.is_failure() ? std::optional<double>(0) : std::nullopt;
  if (is_lone(entry.id)) return std::nullopt;
  return share_of(reference(entry.id, orient(entry.points)), orient(entry.points));
}

std::optional<double> Yardstick::relative(const CaseResult& entry) const {
  return entry.result.is_judged() ? relative(CaseScore(entry.result, entry)) : std::nullopt;
}

double Yardstick::gain_by_score(const CaseScore& a, const CaseScore& b) const {
  assert(a.has_score || b.has_score);
  const auto standing = [&](const CaseScore& entry, const CaseScore& other) {
    if (entry.has_score) return orient(entry.points);
    const WideScore solved = orient(other.points);
    return solved > 0 ? 0 : std::min(2 * solved, solved - 1);
  };
  const WideScore ours = standing(a, b);
  const WideScore theirs = standing(b, a);
  switch (metric_) {
    case Metric::kRelative: {
      const WideScore best = reference(a.id, std::max(ours, theirs));
      return (a.has_score ? share_of(best, ours) : 0) - (b.has_score ? share_of(best, theirs) : 0);
    }
    case Metric::kRank:
      return ((ours > theirs) - (ours < theirs)) * (a.has_score && b.has_score ? 0.5 : 1);
    case Metric::kLog:
      return direction_of(metric_, objective_) * (ordered_log10(orient(ours)) - ordered_log10(orient(theirs)));
    case Metric::kAbsolute:
      break;
  }
  // Subtracted before it is rounded to a double, so that scores above 2^53 still differ.
  return static_cast<double>(ours - theirs);
}

int direction_of(Metric metric, Objective objective) {
  const bool follows_score = metric == Metric::kAbsolute || metric == Metric::kLog;
  return follows_score && objective == Objective::kMinimise ? -1 : 1;
}

WideScore official_points(WideScore part, WideScore whole, Score base) {
  assert(whole > 0 && part >= 0);
  return (2 * part * base + whole) / (2 * whole);
}

double ordered_log10(WideScore score) {
  return score >= 1 ? std::log10(static_cast<double>(score)) : -std::log10(static_cast<double>(2 - score));
}

}  // namespace ahc
