// All the runs that can be compared with one: what defines `best`, and the best score of each case.
#pragma once

#include <functional>
#include <span>
#include <unordered_map>
#include <vector>

#include "stats/scoreboard.hpp"
#include "stats/yardstick.hpp"
#include "store/store.hpp"

namespace ahc {

// The run with the most accepted cases holds the title until another beats it: on the mean over all the holder's
// cases, or clearly on a part of them. So a few lucky seeds never win. A run that an earlier holder beats cannot take
// it. A duel's runs hold it only among themselves, since no batch could meet them, and so do runs kept out of the
// bests. Null if no run that `may_win` has an accepted case.
const RunScores* champion_of(std::span<const RunScores> runs, const Yardstick& yardstick,
                             const std::function<bool(const Run&)>& may_win = {});

struct BestAnswer {
  const Run* run;
  const CaseScore* score;
};
using BestAnswers = std::unordered_map<CaseId, BestAnswer>;

class History {
 public:
  // `like` need not be stored.
  History(const Store& store, const Run& like, Metric metric);
  History(History&&) = default;

  // For one who watches: reads only the runs that are new or unfinished. `stored` are all of the store's.
  // Unless a run has gone, best() stays the same run until it is reconsidered, which costs a pass over all results.
  void catch_up(const Store& store, std::span<const Run> stored);
  void reconsider_best() { best_.reset(); }

  const Run& like() const { return like_; }

  // Oldest first, with other tools' tables of bests.
  const std::vector<RunScores>& runs() const { return runs_; }
  const Yardstick& yardstick() const { return yardstick_; }

  // Null if no run that counts has an accepted case.
  const RunScores* best() const;
  const RunScores* best_without(std::span<const Run> left_out) const;

  // Among the accepted answers of the runs that count. Of equal ones the latest, whose run is the last to be pruned.
  BestAnswers best_answers(const std::function<bool(RunId, std::int64_t position)>& is_usable) const;

  RunScores scores_of(const Run& run) const;  // empty if it was removed just now

  // Throws InputError if one of them is of another problem, or was scored by other tools.
  Scoreboard board(std::span<const Run> runs) const;

 private:
  Run like_;
  std::vector<RunScores> runs_;
  BestScores counting_bests_;
  BestScores other_bests_;
  Yardstick yardstick_;
  mutable std::optional<const RunScores*> best_;
};

}  // namespace ahc
