// Runs two solvers on fresh seeds until it is clear which is better.
#pragma once

#include "batch/batch.hpp"
#include "stats/sequential_test.hpp"

namespace ahc {

struct DuelRequest {
  SolvingRequest solving{};
  Filter filter{};
  RunLabels labels{};
  std::optional<std::size_t> most_pairs{};
  std::optional<double> margin{};  // a share of the score
  bool fails_fast = false;         // a new failure of the challenger ends it
  PoolMaker make_pool = make_local_pool;
  std::optional<std::string> name_of_winner = labels.name;  // for its run on the default seeds
  bool is_for_title = false;                                // one side is or was `best`

  std::size_t pair_limit() const { return most_pairs.value_or(margin ? 5000 : 200); }
};

enum class DuelEnd : std::uint8_t { kWinner, kNewFailure, kMargin, kNoMoreSeeds };
inline constexpr EnumNames<DuelEnd, 4> kDuelEndNames{"end", {"winner", "new_failure", "margin", "max_seeds"}};

// Pairs up results as they arrive, and feeds the sequential tests.
class DuelScore {
 public:
  DuelScore(Objective objective, Metric metric, Side challenger = Side::kFirst, double margin = 0)
      : tally_({objective, metric}), metric_(metric), challenger_(challenger), margin_test_(margin) {}

  // Pairs count in the plan's order, not as they end: quick cases may favour one side. None counts after a win.
  // Returns true if this completes a pair in which only the challenger failed.
  bool add(const Task& task, const Result& result);

  Side challenger() const { return challenger_; }
  std::optional<Side> winner() const { return test_.winner(); }
  const MarginTest& margin_test() const { return margin_test_; }  // of the challenger's gain

  // Of the first over the second. The usual interval would not hold, since a duel stops when it looks good.
  PairedGain gain() const;

 private:
  double share_of_score(double gain) const;

  PairTally tally_;
  Metric metric_;
  Side challenger_;
  std::map<std::int64_t, std::array<std::optional<Result>, 2>> waiting_;
  std::int64_t next_ = 0;
  SequentialTest test_;
  MarginTest margin_test_;
  Mean defenders_score_;
};

struct DuelOutcome {
  std::vector<Run> runs;  // two
  Metric metric;
  DuelScore score;
  DuelEnd end = DuelEnd::kNoMoreSeeds;
  bool all_accepted = true;
  std::array<std::size_t, 2> late{};            // cases that needed the time allowance
  std::optional<std::string> new_best{};        // the run that took the title
  std::optional<BatchOutcome> default_batch{};  // of the solver that took it

  bool has_challenger_won() const { return end == DuelEnd::kWinner && score.winner() == score.challenger(); }
};

// A run's solver that stands alone meets the working copy. The challenger is the first solver, unless only that one is
// a run's. If it beats `best`, but another command has moved the title meanwhile, it then meets the new holder.
DuelOutcome run_duel(const Workspace& workspace, DuelRequest request);

}  // namespace ahc
