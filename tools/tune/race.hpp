// A trial against the best so far, case by case. It says when the rest of the cases are not worth running.
#pragma once

#include <boost/math/distributions/students_t.hpp>

#include "stats/pairing.hpp"
#include "tune/study.hpp"

namespace ahc {

class Race {
 public:
  // The defaults have no leader to race. A leader has all its results, and must outlive the race.
  Race(Objective objective, Metric metric, Trial trial, const Trial* leader)
      : tally_({objective, metric}), trial_(std::move(trial)), leader_(leader) {}

  void add(std::size_t case_index, const Result& result) {
    trial_.results.at(case_index) = result;
    const Result& rival = leader_ != nullptr ? leader_->results.at(case_index).value() : result;
    if (!tally_.add(result, rival)) return;
    mixes_hosts_ |= result.host != rival.host;
    lead_ = tally_.untested_gain();
    trial_.gain = (leader_ != nullptr ? leader_->gain : 0) + lead_.mean;
  }

  // Whether the cases that are left are unlikely to put it ahead. So never while it is ahead.
  // Student's bound is for the mean over all possible inputs. That over the study's own cases is known better with
  // each one run, as for any sample drawn without replacement.
  bool is_hopeless() const {
    if (lead_.pairs < kFewestPairs) return false;
    const auto pairs = static_cast<double>(lead_.pairs);
    double squares = 0;
    for (const double gain : tally_.gains()) squares += (gain - lead_.mean) * (gain - lead_.mean);
    const double standard_error = std::sqrt(squares / (pairs - 1) / pairs);
    const double reach = standard_error * quantile(boost::math::students_t(pairs - 1), kConfidence);
    const double share_left = 1 - pairs / static_cast<double>(trial_.results.size());
    return lead_.mean + reach * std::sqrt(share_left) < 0;
  }

  bool has_pairs() const { return lead_.pairs > 0; }
  bool mixes_hosts() const { return mixes_hosts_; }
  const Trial& trial() const { return trial_; }

 private:
  static constexpr double kConfidence = 0.95;
  static constexpr std::size_t kFewestPairs = 5;

  PairTally tally_;
  Trial trial_;
  const Trial* leader_;
  PairedGain lead_;
  bool mixes_hosts_ = false;
};

}  // namespace ahc
