// Two solvers' results, paired case by case. Tables, duels, tuning and the progress bar all count them here.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "stats/yardstick.hpp"

namespace ahc {

struct Interval {
  double low = 0;
  double high = 0;
};

struct PairedGain {
  std::size_t pairs = 0;
  std::size_t wins = 0;
  std::size_t ties = 0;
  std::size_t losses = 0;
  double mean = 0;
  std::optional<Interval> interval{};  // needs two pairs
  std::size_t new_failures = 0;        // on cases that the other side solved
  std::size_t fixed_failures = 0;      // the other side's, on cases that this one solved

  bool is_clearly_better() const { return interval && interval->low > 0; }
  bool is_clearly_worse() const { return interval && interval->high < 0; }

  // "better", "worse", "no clear difference" and so on.
  std::string verdict() const;
};

inline constexpr double kUsualConfidence = 0.95;

// The mean and its confidence interval, by Student's t. For a sample whose size was fixed beforehand.
PairedGain paired_gain(std::span<const double> gains, double confidence = kUsualConfidence);

class PairTally {
 public:
  explicit PairTally(Yardstick yardstick) : yardstick_(std::move(yardstick)) {}

  // False if the pair has no gain, and so is not counted.
  bool add(const CaseScore& ours, const CaseScore& theirs);
  bool add(const Result& ours, const Result& theirs);

  std::span<const double> gains() const { return gains_; }
  PairedGain gain(double confidence = kUsualConfidence) const;

 private:
  Yardstick yardstick_;
  std::vector<double> gains_;
  std::size_t new_failures_ = 0;
  std::size_t fixed_failures_ = 0;
};

struct CaseGain {
  const CaseScore* ours;
  const CaseScore* theirs;
  double gain;
};

// A run that others are measured against, on the cases that they share with it. The sheet must outlive this.
class Baseline {
 public:
  Baseline(const ScoreSheet& sheet, Yardstick yardstick);

  const Yardstick& yardstick() const { return yardstick_; }
  const CaseScore* find(CaseId id) const;

  PairedGain gain_of(const ScoreSheet& run) const;
  std::vector<CaseGain> gains_of(const ScoreSheet& run) const;

 private:
  template <class Visit>
  void each_pair(const ScoreSheet& run, Visit visit) const;

  const ScoreSheet& sheet_;
  Yardstick yardstick_;
  std::unordered_map<CaseId, const CaseScore*> by_case_;
};

}  // namespace ahc
