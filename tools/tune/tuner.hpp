// The tuning loop: asks the study for parameters, races them against the best so far, and tells it how they did.
#pragma once

#include <cstddef>
#include <vector>

#include "batch/idle_parameters.hpp"
#include "batch/pool.hpp"
#include "stats/paired.hpp"
#include "tune/race.hpp"
#include "tune/setup.hpp"
#include "tune/study.hpp"

namespace ahc {

// The best parameters against the defaults, on cases that neither was chosen on.
struct FreshCheck {
  PairedGain gain{};
  std::size_t failures = 0;
  std::size_t late = 0;
  std::size_t failures_of_defaults = 0;
  std::optional<CaseResult> first_failure{};  // of the best parameters
};

class Tuner {
 public:
  Tuner(const TuningSetup& setup, Pool& pool, Study& study) : setup_(setup), pool_(pool), study_(study) {}

  // Runs and stores as many trials at once as keep the pool busy, but no more than `most`. The defaults go first,
  // alone. Throws if a trial has no case with a score or a failure.
  std::vector<Trial> run_heat(std::size_t most);

  FreshCheck check_best(const std::vector<CaseRef>& fresh) const;

  // Whether a trial has met the leader on a case that the two ran on different hosts.
  bool has_mixed_hosts() const { return has_mixed_hosts_; }

  void warn_of_idle_parameters() { idle_.warn_of_them(); }

 private:
  std::vector<Race> start_races(std::size_t most);
  bool run_leg(std::vector<Race>& races, const std::vector<Slot>& order);

  const TuningSetup& setup_;
  Pool& pool_;
  Study& study_;
  IdleParameters idle_;
  bool has_mixed_hosts_ = false;
};

}  // namespace ahc
