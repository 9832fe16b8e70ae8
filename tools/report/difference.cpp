#include "report/difference.hpp"

#include <algorithm>
#include <cmath>

#include "stats/number_text.hpp"
#include "support/format.hpp"
#include "support/json.hpp"

namespace ahc {

std::optional<Interval> Difference::interval() const {
  if (!gain_.interval || direction_ > 0) return gain_.interval;
  return Interval{-gain_.interval->high, -gain_.interval->low};
}

std::string Difference::text_of(double difference, std::optional<double> scale) const {
  const auto& ends = gain_.interval;
  if (!scale) scale = ends ? std::max(std::abs(ends->low), std::abs(ends->high)) : gain_.mean;
  return is_percentage(metric_) ? signed_text(100 * difference, 100 * *scale) + "%" : signed_text(difference, *scale);
}

std::string Difference::mean_text(std::optional<double> scale) const { return text_of(mean(), scale); }

std::string Difference::interval_text() const {
  const auto ends = interval();
  return ends ? text_of(ends->low, {}) + " to " + text_of(ends->high, {}) : "-";
}

TableCell Difference::verdict() const {
  if (gain_.is_clearly_better()) return {gain_.verdict(), Tint::kGood};
  return {gain_.verdict(), gain_.is_clearly_worse() ? Tint::kBad : Tint::kNone};
}

std::string Difference::lines() const {
  return fmt::format("  {} {} a case{}{}\n  {} wins, {} ties, {} losses on {} shared cases\n", mean_text(),
                     metric_ == Metric::kAbsolute ? "points" : kMetricNames[metric_] + " score",
                     direction_ < 0 ? " (less is better)" : "",
                     gain_.interval ? ", 95% interval " + interval_text() : "", gain_.wins, gain_.ties, gain_.losses,
                     gain_.pairs);
}

nlohmann::json Difference::fields() const {
  const auto ends = interval();
  return {{"difference", mean()},
          {"interval", ends ? nlohmann::json{ends->low, ends->high} : nlohmann::json()},
          {"wins", gain_.wins},
          {"ties", gain_.ties},
          {"losses", gain_.losses}};
}

}  // namespace ahc
