// Where a run would have finished. The run is the last entrant of standings whose points have been awarded.
#pragma once

#include "stats/selection.hpp"
#include "stats/standings.hpp"
#include "support/table.hpp"

namespace ahc {

class RankReport {
 public:
  explicit RankReport(const Standings& standings);  // which must outlive it

  std::size_t rank() const { return tally_.rank_of(own_); }
  WideScore total() const { return tally_.totals[own_]; }
  WideScore gap() const { return tally_.totals[top_] - total(); }  // to the best other entrant; negative for a lead
  const std::string& top() const { return standings_.entrants[top_]; }

  std::string sentences() const;
  Table neighbours() const;  // and the top

  // The gap on each kind of input. The features of the standings can be used too. `board` has only the run.
  Table gaps(const Store& store, const Scoreboard& board, const std::vector<Expression>& by, std::size_t most_bins,
             const FeatureReader& features) const;

 private:
  const Standings& standings_;
  Tally tally_;
  std::size_t own_;
  std::vector<std::size_t> order_;  // of the entrants, best first
  std::size_t top_ = 0;
};

}  // namespace ahc
