// A Scoreboard's cases in detail: those that a filter keeps, or group by group. One run at a time is in memory.
#pragma once

#include "stats/expression.hpp"
#include "stats/scoreboard.hpp"
#include "store/store.hpp"

namespace ahc {

// The stored results behind one of a board's sheets, and the internal errors if it has any.
RunResults results_behind(const Store& store, const RunScores& scores);

Scoreboard narrowed(const Store& store, const Scoreboard& board, const Filter& filter, const FeatureReader& features);

struct Axis {
  std::string title;
  std::vector<std::string> labels;  // 30, 10..19, or a word
};

class CaseGroups {
 public:
  using Place = std::vector<std::size_t>;  // for each axis, an index of its labels

  // One group for each value of an expression. More than `most_bins` numbers are put in bins of about equal size,
  // unless the expression has edges. The board must outlive this. `more_features` come before the stored ones.
  CaseGroups(const Store& store, const Scoreboard& board, const std::vector<Expression>& by, std::size_t most_bins,
             const FeatureReader& features, std::unordered_map<CaseId, Features> more_features = {});

  const Scoreboard& whole() const { return whole_; }
  const std::vector<Axis>& axes() const { return axes_; }
  void each_group(
      const std::function<void(const Place&, const Scoreboard&)>& visit) const;  // that has a case, in order

 private:
  const Scoreboard& whole_;
  std::vector<Axis> axes_;
  std::map<Place, std::map<std::size_t, ScoreSheet>> sheets_;  // then by run
};

// Failures, then by relative score, then by score. Cases without a relative score come last.
void sort_worst_first(std::vector<CaseResult>& cases, const Yardstick& yardstick);

}  // namespace ahc
