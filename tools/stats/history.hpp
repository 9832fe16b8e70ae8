// All the runs that can be compared with one: what defines `best`, and the best score of each case.
#pragma once

#include <deque>
#include <functional>
#include <limits>
#include <span>
#include <unordered_map>
#include <vector>

#include "stats/case_records.hpp"
#include "stats/scoreboard.hpp"
#include "stats/title.hpp"
#include "store/store.hpp"

namespace ahc {

struct BestAnswer {
  const Run* run;
  const CaseScore* score;
};
using BestAnswers = std::unordered_map<CaseId, BestAnswer>;

class History {
 public:
  // `like` need not be stored.
  History(const Store& store, const Run& like, Contest contest);
  History(History&&) noexcept = default;
  History& operator=(History&&) noexcept = default;

  // For one who watches: reads only the runs that are new or unfinished. `stored` are all of the store's.
  // Unless a run has gone, best() stays the same run until it is reconsidered, which costs a pass over all results.
  void catch_up(const Store& store, std::span<const Run> stored);
  void reconsider_best() { title_.reset(); }
  void refresh(const Store& store);  // both

  // No snapshot shows all that a solver reads, but its scores tell. Each of these new runs whose scores plainly differ
  // from its solver's becomes a solver of its own. It also refreshes.
  void separate_changed_solvers(Store& store, std::span<const Run> runs);

  const Run& like() const { return like_; }
  const Contest& contest() const { return contest_; }

  // Oldest first, with other tools' tables of bests.
  const std::deque<RunScores>& runs() const { return runs_; }
  const Yardstick& yardstick() const { return yardstick_; }

  const Title& title() const;
  Title title_without(std::span<const Run> left_out, Rivals rivals = Rivals::kSkip) const;
  const Title& title_with_rivals() const { return title_.emplace(title_without({}, Rivals::kFind)); }
  const RunScores* best() const { return title().best(); }

  // Of the runs that relative scores are measured against.
  BestScores best_scores(RunId before = std::numeric_limits<RunId>::max()) const;

  // Among the accepted answers of the runs that count. Of equal ones the latest, whose run is the last to be pruned.
  BestAnswers best_answers(const std::function<bool(RunId, std::int64_t position)>& is_usable) const;

  RunScores scores_of(const Run& run) const;  // empty if it was removed just now

  // Throws InputError if one of them is of another problem, or was scored by other tools.
  Scoreboard board(std::span<const Run> runs) const;

 private:
  Run related_to_contest(const Store& store, Run run) const;
  bool differs_from_its_solver(const RunScores& scores) const;

  Run like_;
  Contest contest_;
  std::deque<RunScores> runs_;  // a Title points into it
  std::vector<GivenTitle> given_;
  CaseRecords records_;
  Yardstick yardstick_;
  mutable std::optional<Title> title_;
};

}  // namespace ahc
