#include "report/difference.hpp"

#include <boost/algorithm/string/join.hpp>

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
  return gain_text(direction_ * difference, *scale, metric_, objective_);
}

std::string Difference::mean_text(std::optional<double> scale) const { return text_of(mean(), scale); }

std::string Difference::interval_text() const {
  const auto ends = interval();
  if (!ends) return "-";
  // An end near 0 needs more digits, since the verdict depends on its sign.
  constexpr double kRoundedAway = 0.005;
  const double far = std::max(std::abs(ends->low), std::abs(ends->high));
  const auto end_text = [&](double end) {
    return text_of(end, end != 0 && std::abs(end) < kRoundedAway * far ? 100 * std::abs(end) : far);
  };
  return end_text(ends->low) + " to " + end_text(ends->high);
}

TableCell Difference::verdict() const {
  std::vector<std::string> parts;
  if (gain_.new_failures > 0) parts.push_back(counted(gain_.new_failures, "new failure"));
  if (gain_.fixed_failures > 0) parts.push_back("fixes " + counted(gain_.fixed_failures, "failure"));
  if (parts.empty() || gain_.is_clearly_better() || gain_.is_clearly_worse()) parts.push_back(gain_.verdict());
  TableCell cell(boost::join(parts, ", "), gain_.is_clearly_better() ? Tint::kGood : Tint::kNone);
  if (gain_.new_failures > 0 || gain_.is_clearly_worse()) cell.tint = Tint::kBad;
  cell.plain = gain_.verdict();
  return cell;
}

std::vector<std::string> Difference::failure_notes(const std::string& ours, const std::string& theirs) const {
  std::vector<std::string> notes;
  const auto note = [&](const std::string& failing, std::size_t count, const std::string& solving) {
    if (count > 0)
      notes.push_back(fmt::format("{} failed {} that {} solved.", failing, counted(count, "case"), solving));
  };
  note(ours, gain_.new_failures, theirs);
  note(theirs, gain_.fixed_failures, ours);
  return notes;
}

std::string Difference::lines() const {
  return fmt::format("  {} {} a case{}{}\n  {}, {}, {} loss{} on {}\n", mean_text(),
                     metric_ == Metric::kAbsolute ? "points" : kMetricNames[metric_] + " score",
                     direction_ < 0 ? " (less is better)" : "",
                     gain_.interval ? ", 95% interval " + interval_text() : "", counted(gain_.wins, "win"),
                     counted(gain_.ties, "tie"), gain_.losses, gain_.losses == 1 ? "" : "es",
                     counted(gain_.pairs, "shared case"));
}

nlohmann::json Difference::fields() const {
  const auto ends = interval();
  return {{"difference", mean()},
          {"interval", ends ? nlohmann::json{ends->low, ends->high} : nlohmann::json()},
          {"wins", gain_.wins},
          {"ties", gain_.ties},
          {"losses", gain_.losses},
          {"new_failures", gain_.new_failures},
          {"fixed_failures", gain_.fixed_failures}};
}

}  // namespace ahc
