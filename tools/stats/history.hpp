// All the runs that can be compared with one: what defines `best`, and the best score of each case.
#pragma once

#include <deque>

#include "stats/scoreboard.hpp"
#include "stats/title.hpp"
#include "store/store.hpp"

namespace ahc {

// For each case of a history: the score that relative scores are measured against, and whether it has a rival.
class CaseRecords {
 public:
  // The records are set by the runs with the conditions of `standard`. Other runs count only on cases that those lack.
  explicit CaseRecords(std::optional<Run> standard = {}) : standard_(std::move(standard)) {}

  bool has_standard(const Run& run) const {
    return standard_ && relevance_of(*standard_) == relevance_of(run) && have_same_conditions(*standard_, run);
  }

  // Where there are only experiments, all of one kind set records.
  bool sets_records(const Run& run) const {
    if (!run.counts_for_best || !standard_) return false;
    const Relevance relevance = relevance_of(*standard_);
    return relevance == Relevance::kContest ? have_same_conditions(run, *standard_) : relevance_of(run) == relevance;
  }

  // Adding a run again changes nothing.
  void add(const RunScores& scores) {
    const bool is_standard = sets_records(scores.run);
    for (const CaseScore& entry : scores.sheet.cases) {
      Record& record = records_[entry.id];
      (is_standard ? record.standard : record.others).add(scores.run, entry);
    }
  }

  // Whether two solvers that set records have run it.
  bool is_contested(CaseId id) const {
    const auto found = records_.find(id);
    return found != records_.end() && found->second.standard.has_rival;
  }

  Yardstick yardstick(Objective objective, Metric metric) const {
    BestScores bests;
    CaseSet lone;
    for (const auto& [id, record] : records_) {
      const auto& [standard, others] = record;
      if (const auto best = standard.best ? standard.best : others.best) bests[id] = *best;
      if (!standard.has_rival && !others.has_rival && !(standard.solver && others.solver)) lone.insert(id);
    }
    return {objective, metric, std::move(bests), std::move(lone)};
  }

 private:
  struct Field {
    std::optional<Score> best;
    std::optional<RunId> solver;  // the first
    bool has_rival = false;

    void add(const Run& run, const CaseScore& entry) {
      if (entry.has_score && (!best || is_better(run.objective, entry.points, *best))) best = entry.points;
      if (!solver) solver = run.solver_id;
      has_rival |= solver != run.solver_id;
    }
  };

  struct Record {
    Field standard;
    Field others;
  };

  std::optional<Run> standard_;
  std::unordered_map<CaseId, Record> records_;
};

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
