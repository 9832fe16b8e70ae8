// A paired gain in words and for programs. Tables, duels, tuning and pages all ask here, so they read alike.
// Percentages are gains; the other metrics keep their own direction, so that less is better when minimising.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "stats/pairing.hpp"
#include "support/table.hpp"

namespace ahc {

class Difference {
 public:
  Difference(const PairedGain& gain, Metric metric, Objective objective)
      : gain_(gain), metric_(metric), objective_(objective), direction_(direction_of(metric, objective)) {}
  Difference(const Baseline& baseline, const ScoreSheet& run)
      : Difference(baseline.gain_of(run), baseline.yardstick().metric(), baseline.yardstick().objective()) {}

  const PairedGain& gain() const { return gain_; }
  double mean() const { return gain_.mean == 0 ? 0 : direction_ * gain_.mean; }
  std::optional<Interval> interval() const;

  // +120, or +0.35%, with three digits of `scale`: by default of the interval's far end.
  std::string mean_text(std::optional<double> scale = {}) const;
  std::string interval_text() const;  // +80 to +160, or a dash

  // Failures that only one side had come first, in place of an unclear verdict. Programs get the verdict alone.
  TableCell verdict() const;

  // The same failures, as a sentence for each side that had some.
  std::vector<std::string> failure_notes(const std::string& ours, const std::string& theirs) const;

  // The mean with its interval, then the wins and losses. Both lines are indented.
  std::string lines() const;

  // difference, interval, wins, ties, losses, new_failures and fixed_failures.
  nlohmann::json fields() const;

 private:
  std::string text_of(double difference, std::optional<double> scale) const;

  PairedGain gain_;
  Metric metric_;
  Objective objective_;
  int direction_;
};

}  // namespace ahc
