// All the results of one solver under one set of conditions, and how they pair with another solver's.
#pragma once

#include <span>

#include "stats/yardstick.hpp"

namespace ahc {

// The short names of cases, sorted and without repeats.
using CaseNames = std::vector<std::uint32_t>;

CaseNames sorted_names(CaseNames names);
CaseNames names_of(std::span<const CaseScore> results);

class Evidence {
 public:
  // The run must outlive this. If one of its seeds now gives another input, the results on the old input are dropped.
  void add(const RunScores& run);

  const std::vector<const RunScores*>& runs() const { return runs_; }
  const Run& latest() const { return runs_.back()->run; }

  // Sorted by case. A case that was run again has several.
  std::span<const CaseScore> results() const { return results_; }
  bool has(CaseId id) const;

  // The cases without a result on which the scorer or the machine failed, sorted, and once for each time.
  std::span<const CaseId> unscored() const { return unscored_; }
  std::size_t times_unscored(CaseId id) const;

  // Whether the scorer or the machine failed on a case, other than those where it failed for `other` too.
  bool has_gap_beside(const Evidence& other) const;

 private:
  std::vector<const RunScores*> runs_;
  std::vector<CaseScore> results_;
  std::vector<CaseId> unscored_;
};

// One solver against another, on the cases that both have. If their answer could not be scored twice and ours could,
// the fault is in their answer, so it counts as a failure.
struct Meeting {
  Meeting(const Evidence& ours, const Evidence& theirs, const Yardstick& yardstick);

  std::vector<double> gains;  // for each case, the mean over its results
  bool is_ahead = false;      // on the mean of those
  bool fails_more = false;
  bool has_all_ours = false;  // every case of that side is shared
  bool has_all_theirs = false;
};

}  // namespace ahc
