// Two solvers' results, paired case by case. Tables, duels, tuning and the progress bar all count them here.
#pragma once

#include "stats/sign_flip_test.hpp"
#include "stats/yardstick.hpp"

namespace ahc {

struct PairedGain {
  std::size_t pairs = 0;
  std::size_t wins = 0;
  std::size_t ties = 0;
  std::size_t losses = 0;
  double mean = 0;
  std::optional<Interval> interval{};  // needs six pairs
  std::size_t new_failures = 0;        // on cases that the other side solved
  std::size_t fixed_failures = 0;      // the other side's, on cases that this one solved

  bool is_clearly_better() const { return interval && interval->low > 0; }
  bool is_clearly_worse() const { return interval && interval->high < 0; }

  // "better", "worse", "no clear difference" and so on.
  std::string verdict() const;
};

// The mean and its 95% interval, by the sign-flip test. For a sample whose size was fixed beforehand.
PairedGain paired_gain(std::span<const double> gains);

class PairTally {
 public:
  explicit PairTally(Yardstick yardstick) : yardstick_(std::move(yardstick)) {}

  // False if the pair has no gain, and so is not counted.
  bool add(const CaseScore& ours, const CaseScore& theirs);
  bool add(const Result& ours, const Result& theirs);

  std::span<const double> gains() const { return gains_; }
  PairedGain gain() const;
  PairedGain untested_gain() const;  // the mean and the counts, which cost far less than the interval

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

  PairedGain gain_of(const ScoreSheet& run) const { return tally_of(run).gain(); }
  PairedGain untested_gain_of(const ScoreSheet& run) const { return tally_of(run).untested_gain(); }
  std::vector<CaseGain> gains_of(const ScoreSheet& run) const;

 private:
  PairTally tally_of(const ScoreSheet& run, std::vector<CaseGain>* gains = nullptr) const;

  const ScoreSheet& sheet_;
  Yardstick yardstick_;
  std::unordered_map<CaseId, const CaseScore*> by_case_;
};

}  // namespace ahc
