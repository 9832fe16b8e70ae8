// For each case of a history: the score that relative scores are measured against, and whether it has a rival.
#pragma once

#include <optional>
#include <unordered_map>

#include "stats/experiment.hpp"
#include "stats/yardstick.hpp"

namespace ahc {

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

}  // namespace ahc
