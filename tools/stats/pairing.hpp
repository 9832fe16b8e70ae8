// Two solvers' results, paired case by case. Tables, duels, tuning and the progress bar all count them here.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <unordered_map>
#include <utility>
#include <vector>

#include "stats/paired.hpp"
#include "stats/yardstick.hpp"

namespace ahc {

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
