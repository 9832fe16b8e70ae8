// A paired gain in words and for programs. Tables, duels, tuning and pages all ask here, so they read alike.
// Percentages are gains; the other metrics keep their own direction, so that less is better when minimising.
#pragma once

#include <cstddef>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>

#include "stats/scoreboard.hpp"
#include "support/table.hpp"

namespace ahc {

class Difference {
 public:
  Difference(const PairedGain& gain, Metric metric, Objective objective)
      : gain_(gain), metric_(metric), direction_(direction_of(metric, objective)) {}
  Difference(const Scoreboard& board, std::size_t run, std::size_t baseline)
      : Difference(board.paired(run, baseline), board.metric(), board.objective()) {}

  const PairedGain& gain() const { return gain_; }
  double mean() const { return gain_.mean == 0 ? 0 : direction_ * gain_.mean; }
  std::optional<Interval> interval() const;

  // +120, or +0.35%, with three digits of `scale`: by default of the interval's far end.
  std::string mean_text(std::optional<double> scale = {}) const;
  std::string interval_text() const;  // +80 to +160, or a dash
  TableCell verdict() const;

  // The mean with its interval, then the wins and losses. Both lines are indented.
  std::string lines() const;

  // difference, interval, wins, ties and losses.
  nlohmann::json fields() const;

 private:
  std::string text_of(double difference, std::optional<double> scale) const;

  PairedGain gain_;
  Metric metric_;
  int direction_;
};

inline bool is_percentage(Metric metric) { return metric == Metric::kRelative || metric == Metric::kRank; }

}  // namespace ahc
