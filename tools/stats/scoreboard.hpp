// Runs of one problem side by side. Each keeps all its own cases; pairs are compared on the cases that they share.
// Near linear in the number of results.
#pragma once

#include <cstddef>
#include <optional>
#include <unordered_map>
#include <vector>

#include "stats/field.hpp"
#include "stats/paired.hpp"
#include "store/records.hpp"

namespace ahc {

struct RunSummary {
  std::size_t cases = 0;  // judged
  std::size_t failures = 0;
  std::size_t internal_errors = 0;
  std::size_t wins = 0;  // cases on which no other run did better

  // A failure adds 0 if that cannot help. If it could, as when minimising, there is no total.
  std::optional<WideScore> total;
  std::size_t counted = 0;  // the cases behind the total
  std::optional<Score> minimum;
  std::optional<Score> maximum;

  std::optional<double> relative;
  std::optional<double> rank;
  std::optional<double> log;

  double slowest_ms = 0;
  double mean_ms = 0;
  std::int64_t peak_kib = 0;

  std::optional<double> mean() const;
  std::optional<double> by(Metric metric) const;
};

struct CaseGain {
  const CaseResult* ours;
  const CaseResult* theirs;
  double gain;
};

class Scoreboard {
 public:
  // Precondition: there is a run, and all have one problem.
  Scoreboard(std::vector<RunResults> runs, const BestScores& bests, Metric metric);

  const std::vector<RunResults>& runs() const { return runs_; }
  Metric metric() const { return metric_; }
  Objective objective() const { return runs_.front().run.objective; }

  // Runs are named by their index in runs().
  const RunSummary& summary(std::size_t run) const { return summaries_[run]; }
  std::vector<std::size_t> best_first() const;
  std::vector<CaseGain> gains(std::size_t run, std::size_t baseline) const;
  PairedGain paired(std::size_t run, std::size_t baseline) const;

  // The run to submit. The one with the most cases holds the title until another beats it: on the mean over all those
  // cases, or clearly on a part of them. So a few lucky seeds never win, and neither does a run kept out of the bests.
  // A duel's runs hold it only among themselves, since no batch could meet them.
  std::size_t champion() const;

  // Precondition: some run has a judged result for the case.
  const Field& field(CaseId id) const { return fields_.at(id); }

  bool runs_share_all_cases() const;

 private:
  std::vector<RunResults> runs_;
  Metric metric_;
  std::unordered_map<CaseId, Field> fields_;
  std::vector<RunSummary> summaries_;
};

}  // namespace ahc
