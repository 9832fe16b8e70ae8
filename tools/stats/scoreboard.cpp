#include "stats/scoreboard.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <tuple>
#include <utility>

#include "stats/mean.hpp"

namespace ahc {
namespace {

// Adds up one run's results, which may come in any order.
class Summariser {
 public:
  explicit Summariser(bool zero_is_worst) : zero_is_worst_(zero_is_worst) {}

  void add_internal_error() { ++summary_.internal_errors; }

  void add(const Result& result, const Field& rivals, bool is_contested) {
    ++summary_.cases;
    summary_.failures += result.is_failure();
    if (result.score || (result.is_failure() && zero_is_worst_)) count_score(result.score.value_or(0));
    relative_.add(rivals.worth(Metric::kRelative, result));
    log_.add(rivals.worth(Metric::kLog, result));
    if (is_contested) {
      rank_.add(rivals.worth(Metric::kRank, result));
      summary_.wins += rivals.is_top(result);
    }
    milliseconds_.add(result.usage.wall_ms);
    summary_.slowest_ms = std::max(summary_.slowest_ms, result.usage.wall_ms);
    summary_.peak_kib = std::max(summary_.peak_kib, result.usage.peak_kib);
  }

  RunSummary summary() const {
    RunSummary summary = summary_;
    summary.relative = relative_.value();
    summary.rank = rank_.value();
    summary.log = log_.value();
    summary.mean_ms = milliseconds_.value().value_or(0);
    if (summary.failures > 0 && !zero_is_worst_) {
      summary.total.reset();
      summary.log.reset();
    }
    return summary;
  }

 private:
  void count_score(Score score) {
    summary_.total = summary_.total.value_or(0) + score;
    ++summary_.counted;
    summary_.minimum = std::min(summary_.minimum.value_or(score), score);
    summary_.maximum = std::max(summary_.maximum.value_or(score), score);
  }

  bool zero_is_worst_;
  RunSummary summary_;
  Mean relative_;
  Mean rank_;
  Mean log_;
  Mean milliseconds_;
};

// The judged results on one case, and the run of each.
struct Entrants {
  std::vector<const Result*> results;
  std::vector<std::size_t> runs;
};

bool zero_is_worst(Objective objective, const std::vector<RunResults>& runs) {
  const auto has_negative_score = [](const RunResults& run) {
    return std::ranges::any_of(run.cases, [](const CaseResult& entry) { return entry.result.score.value_or(0) < 0; });
  };
  return objective == Objective::kMaximise && std::ranges::none_of(runs, has_negative_score);
}

}  // namespace

std::optional<double> RunSummary::mean() const {
  if (!total) return std::nullopt;
  return static_cast<double>(*total) / static_cast<double>(counted);
}

std::optional<double> RunSummary::by(Metric metric) const {
  switch (metric) {
    case Metric::kRelative:
      return relative;
    case Metric::kRank:
      return rank;
    case Metric::kLog:
      return log;
    case Metric::kAbsolute:
      break;
  }
  return mean();
}

Scoreboard::Scoreboard(std::vector<RunResults> runs, const BestScores& bests, Metric metric)
    : runs_(std::move(runs)), metric_(metric) {
  std::vector<Summariser> summarisers(runs_.size(), Summariser(zero_is_worst(objective(), runs_)));
  std::unordered_map<CaseId, Entrants> by_case;
  for (std::size_t run = 0; run < runs_.size(); ++run) {
    for (const CaseResult& entry : runs_[run].cases) {
      if (!entry.result.is_judged()) {
        summarisers[run].add_internal_error();
        continue;
      }
      Entrants& entrants = by_case[entry.input.id];
      entrants.results.push_back(&entry.result);
      entrants.runs.push_back(run);
    }
  }
  // Case by case, so that ranking finds its field in the cache however many runs there are.
  for (const auto& [id, entrants] : by_case) {
    const auto best = bests.find(id);
    const auto best_ever = best == bests.end() ? std::nullopt : std::optional(best->second);
    const Field& rivals = fields_.try_emplace(id, objective(), entrants.results, best_ever).first->second;
    // Coming first where no other run took part is no win.
    const bool is_contested = rivals.size() > 1 || runs_.size() == 1;
    for (std::size_t entrant = 0; entrant < rivals.size(); ++entrant) {
      summarisers[entrants.runs[entrant]].add(*entrants.results[entrant], rivals, is_contested);
    }
  }
  for (const Summariser& summariser : summarisers) summaries_.push_back(summariser.summary());
}

std::vector<std::size_t> Scoreboard::best_first() const {
  const int direction = direction_of(metric_, objective());
  // A mean over wholly other cases says nothing against the champion's, so such runs come last.
  std::vector<bool> is_comparable(runs_.size(), true);
  if (!runs_share_all_cases()) {
    const std::size_t holder = champion();
    for (std::size_t run = 0; run < runs_.size(); ++run) is_comparable[run] = !gains(run, holder).empty();
  }
  // Equal doubles may hide unequal totals; among runs that really tie, the faster comes first.
  const auto merit = [&](std::size_t run) {
    const RunSummary& row = summaries_[run];
    const WideScore total = direction_of(Metric::kAbsolute, objective()) * row.total.value_or(0);
    return std::tuple(row.by(metric_).has_value(), static_cast<bool>(is_comparable[run]),
                      direction * row.by(metric_).value_or(0), row.relative.value_or(0), total, -row.mean_ms);
  };
  std::vector<std::size_t> order(runs_.size());
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) { return merit(a) > merit(b); });
  return order;
}

std::vector<CaseGain> Scoreboard::gains(std::size_t run, std::size_t baseline) const {
  std::unordered_map<CaseId, const CaseResult*> unpaired(runs_[baseline].cases.size());
  for (const CaseResult& entry : runs_[baseline].cases) {
    if (entry.result.is_judged()) unpaired.try_emplace(entry.input.id, &entry);
  }
  std::vector<CaseGain> gains;
  for (const CaseResult& ours : runs_[run].cases) {
    const auto theirs = unpaired.find(ours.input.id);
    if (theirs == unpaired.end() || !ours.result.is_judged()) continue;
    if (const auto gain = field(ours.input.id).gain(metric_, ours.result, theirs->second->result)) {
      gains.push_back({&ours, theirs->second, *gain});
    }
    unpaired.erase(theirs);  // two seeds may give one input, and that is one piece of evidence
  }
  return gains;
}

PairedGain Scoreboard::paired(std::size_t run, std::size_t baseline) const {
  std::vector<double> values;
  for (const CaseGain& pair : gains(run, baseline)) values.push_back(pair.gain);
  return paired_gain(values);
}

std::size_t Scoreboard::champion() const {
  constexpr std::size_t kFewestForClearWin = 5;
  std::vector<std::size_t> order(runs_.size());
  std::iota(order.begin(), order.end(), 0);
  const auto claim = [&](std::size_t run) {
    const Run& record = runs_[run].run;
    return std::tuple(record.counts_for_best, !record.conditions.has_fresh_seeds, summary(run).cases, run);
  };
  std::ranges::sort(order, std::greater{}, claim);
  std::size_t holder = order.front();
  for (const std::size_t challenger : order) {
    if (runs_[challenger].run.counts_for_best != runs_[holder].run.counts_for_best) break;
    const PairedGain gain = paired(challenger, holder);
    const bool covers_holder = gain.pairs >= summary(holder).counted;
    if (covers_holder ? gain.mean > 0 : gain.pairs >= kFewestForClearWin && gain.is_clearly_better())
      holder = challenger;
  }
  return holder;
}

bool Scoreboard::runs_share_all_cases() const {
  return std::all_of(fields_.begin(), fields_.end(),
                     [&](const auto& entry) { return entry.second.size() % runs_.size() == 0; });
}

}  // namespace ahc
