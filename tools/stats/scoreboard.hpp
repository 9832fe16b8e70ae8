// Runs of one problem side by side. Each keeps all its own cases; pairs are compared on the cases that they share.
// Near linear in the number of results.
#pragma once

#include "stats/pairing.hpp"

namespace ahc {

struct RunSummary : SheetTotals {
  std::size_t cases = 0;  // judged
  std::size_t failures = 0;
  std::size_t wins = 0;  // cases on which no other run did better

  // A failure adds 0 if that cannot help. If it could, as when minimising, there is no total.
  std::optional<WideScore> total;
  std::size_t counted = 0;  // the cases behind the total
  std::optional<Score> minimum;
  std::optional<Score> maximum;

  std::optional<double> relative;
  std::optional<double> rank;
  std::optional<double> log;

  double mean_ms() const { return wall_ms.value().value_or(0); }
  std::optional<double> mean() const;
  std::optional<double> by(Metric metric) const;
};

// Of a run by itself, so without relative score, rank and wins.
RunSummary summary_of(const ScoreSheet& sheet, Objective objective);

// What the mean relative scores of a table are taken over, so that its rows can be compared.
struct RelativeBasis {
  CaseSet cases;
  std::vector<bool> is_rated;  // for each run, whether it has them all
  bool is_all = false;         // every run has just these cases
};

// The cases on which another solver has met the holder of `best`.
struct RatedCases {
  CaseSet of_best_run{};
  CaseSet of_all_its_runs{};  // for a table whose rows all have the same ones
};

class Scoreboard {
 public:
  // `best` is the workspace's best run, which need not be here. Relative scores use the `rated` cases if a run has
  // some, and otherwise any that are not lone.
  Scoreboard(std::vector<RunScores> runs, Yardstick yardstick, std::optional<RunId> best = {},
             const RatedCases& rated = {});

  // The same runs on other cases, index for index.
  Scoreboard with_sheets(std::vector<ScoreSheet> sheets) const;

  const std::vector<RunScores>& runs() const { return runs_; }
  const Yardstick& yardstick() const { return yardstick_; }
  Metric metric() const { return yardstick_.metric(); }
  Objective objective() const { return yardstick_.objective(); }

  // Runs are named by their index in runs().
  const RunSummary& summary(std::size_t run) const { return summaries_[run]; }
  Baseline baseline(std::size_t run) const { return {runs_[run].sheet, yardstick_}; }
  std::optional<RunId> best() const { return best_; }
  bool is_best(std::size_t run) const { return runs_[run].run.id == best_; }

  const RelativeBasis& relative_basis() const { return *basis_; }

  // The best run if it is here with all its cases. Otherwise the one that would be if there were no other runs and
  // cases.
  std::optional<std::size_t> champion() const;

  // The best run if it is here with a case; or else the champion, or the run with the most cases.
  std::size_t leader() const;

  // By their mean gain over the leader on shared cases. Those that share none come last.
  // Where no score is the worst, new failures count first.
  std::vector<std::size_t> best_first() const;

  bool is_whole() const { return is_whole_; }  // no condition has left cases out
  bool runs_share_all_cases() const { return runs_share_all_cases_; }

 private:
  Scoreboard(std::vector<RunScores> runs, const Scoreboard& whole);
  void sum_up();

  std::vector<RunScores> runs_;
  Yardstick yardstick_;
  std::optional<RunId> best_;
  std::shared_ptr<const RelativeBasis> basis_;
  bool is_whole_ = true;
  std::vector<RunSummary> summaries_;
  bool runs_share_all_cases_ = true;
  mutable std::vector<std::size_t> order_;  // once it is asked for
};

}  // namespace ahc
