#include "stats/field.hpp"

#include <algorithm>
#include <cmath>

namespace ahc {
namespace {

constexpr std::int64_t kOfficialScale = 1'000'000'000;

// round(10^9 * part / whole) / 10^9 in exact arithmetic, as the contests round. Precondition: whole > 0, part >= 0.
double official_ratio(WideScore part, WideScore whole) {
  const WideScore rounded = (2 * kOfficialScale * part + whole) / (2 * whole);
  return static_cast<double>(rounded) / kOfficialScale;
}

// log10, continued below 1 so that it keeps the order of all scores.
double ordered_log10(WideScore score) {
  return score >= 1 ? std::log10(static_cast<double>(score)) : -std::log10(static_cast<double>(2 - score));
}

}  // namespace

Field::Field(Objective objective, const std::vector<const Result*>& entrants, std::optional<Score> best_ever)
    : objective_(objective), size_(entrants.size()) {
  for (const Result* entrant : entrants) {
    if (entrant->score) ascending_.push_back(orient(*entrant->score));
  }
  std::sort(ascending_.begin(), ascending_.end());
  if (best_ever) {
    reference_ = orient(*best_ever);
  } else if (!ascending_.empty()) {
    reference_ = ascending_.back();
  }
}

std::optional<WideScore> Field::standing(const Result& entrant) const {
  if (entrant.score) return orient(*entrant.score);
  if (!entrant.is_failure()) return std::nullopt;
  if (ascending_.empty()) return objective_ == Objective::kMaximise ? std::optional<WideScore>(0) : std::nullopt;
  const WideScore worst = ascending_.front();
  return worst > 0 ? 0 : std::min(2 * worst, worst - 1);
}

double Field::relative_score(WideScore oriented) const {
  if (reference_ > 0) return official_ratio(std::max<WideScore>(oriented, 0), reference_);
  if (oriented < 0) return official_ratio(-reference_, -oriented);
  return 1;
}

double Field::rank_score(WideScore oriented) const {
  const auto [first_tied, past_tied] = std::equal_range(ascending_.begin(), ascending_.end(), oriented);
  const WideScore better = ascending_.end() - past_tied;
  const WideScore others_tied = past_tied - first_tied - 1;
  const auto half_entrants = 2 * static_cast<WideScore>(size_);
  return official_ratio(half_entrants - 2 * better - others_tied, half_entrants);
}

std::optional<double> Field::worth(Metric metric, const Result& entrant) const {
  if (entrant.is_failure() && (metric == Metric::kRelative || metric == Metric::kRank)) return 0;
  const auto oriented = standing(entrant);
  if (!oriented) return std::nullopt;
  switch (metric) {
    case Metric::kRelative:
      return relative_score(*oriented);
    case Metric::kRank:
      return rank_score(*oriented);
    case Metric::kLog:
      return ordered_log10(orient(*oriented));
    case Metric::kAbsolute:
      break;
  }
  return static_cast<double>(orient(*oriented));
}

std::optional<double> Field::gain(Metric metric, const Result& a, const Result& b) const {
  if (a.is_failure() && b.is_failure()) return 0;
  if (!a.score && !b.score && a.is_failure() != b.is_failure()) return a.is_failure() ? -1 : 1;
  const auto ours = standing(a);
  const auto theirs = standing(b);
  if (!ours || !theirs) return std::nullopt;
  // Subtracted before it is rounded to a double, so that scores above 2^53 still differ.
  if (metric == Metric::kAbsolute) return static_cast<double>(*ours - *theirs);
  return direction_of(metric, objective_) * (*worth(metric, a) - *worth(metric, b));
}

bool Field::is_top(const Result& entrant) const { return entrant.score && orient(*entrant.score) == ascending_.back(); }

int direction_of(Metric metric, Objective objective) {
  const bool follows_score = metric == Metric::kAbsolute || metric == Metric::kLog;
  return follows_score && objective == Objective::kMinimise ? -1 : 1;
}

std::optional<double> gain_in_pair(Objective objective, Metric metric, const Result& a, const Result& b) {
  if (!a.is_judged() || !b.is_judged()) return std::nullopt;
  return Field(objective, {&a, &b}).gain(metric, a, b);
}

}  // namespace ahc
