#include "stats/timing.hpp"

#include <cmath>

namespace ahc {
namespace {

double time_of(const CaseResult& entry) { return entry.result.usage.judged_ms(); }

std::optional<TimeSplit> widest_split(const std::vector<CaseResult>& cases,
                                      const std::function<Features(CaseId)>& features_of) {
  std::map<std::string, std::vector<std::pair<double, double>>> times_by;
  for (const CaseResult& entry : cases) {
    for (const auto& [name, value] : features_of(entry.input.id)) times_by[name].emplace_back(value, time_of(entry));
  }
  std::optional<TimeSplit> widest;
  double widest_gap = std::max(time_of(cases.front()) / 10, 10.0);  // a smaller one is of no interest
  for (auto& [name, times] : times_by) {
    std::ranges::sort(times);
    const double median = times[(times.size() - 1) / 2].first;
    const double edge = median < times.back().first ? median : times.front().first;
    std::array<Mean, 2> sides;
    for (const auto& [value, time] : times) sides[value > edge ? 1 : 0].add(time);
    if (std::min(sides[0].count, sides[1].count) < 5) continue;
    const double gap = std::abs(*sides[1].value() - *sides[0].value());
    if (gap <= widest_gap) continue;
    widest_gap = gap;
    widest = {name, edge, {*sides[0].value(), *sides[1].value()}};
  }
  return widest;
}

// By the ratios of the scores, so that it does not depend on the metric, and is the same for each doubling.
PairedGain gain_in_ratio(const Scoreboard& board, std::size_t run, std::size_t baseline, double doublings = 1) {
  std::vector<double> logs;
  for (const CaseGain& pair : board.baseline(baseline).gains_of(board.runs()[run].sheet)) {
    if (!pair.ours->has_score || !pair.theirs->has_score || std::min(pair.ours->points, pair.theirs->points) <= 0)
      continue;
    logs.push_back(std::log(static_cast<double>(pair.ours->points) / static_cast<double>(pair.theirs->points)) *
                   direction_of(Metric::kAbsolute, board.objective()) / doublings);
  }
  PairedGain gain = paired_gain(logs);
  gain.mean = std::expm1(gain.mean);
  if (gain.interval) gain.interval = {std::expm1(gain.interval->low), std::expm1(gain.interval->high)};
  return gain;
}

}  // namespace

TimeSpread time_spread_of(std::vector<CaseResult> cases, const std::function<Features(CaseId)>& features_of) {
  std::erase_if(cases, [](const CaseResult& entry) { return !entry.result.is_judged(); });
  if (cases.empty()) return {};
  std::ranges::stable_sort(cases, std::greater{}, time_of);
  return {time_of(cases[cases.size() / 2]),
          time_of(cases[cases.size() / 100]),
          {cases.begin(), cases.begin() + std::min<std::ptrdiff_t>(3, std::ssize(cases))},
          widest_split(cases, features_of)};
}

std::size_t failures_not_ruled_out(std::size_t cases) {
  return static_cast<std::size_t>(std::ceil(kSystemTestCases * (1 - std::pow(0.05, 1 / static_cast<double>(cases)))));
}

std::vector<SpeedSweep> speed_sweeps(const Scoreboard& board) {
  // Not by the solver's id, which a run loses if noise makes its scores differ from an earlier run's.
  using Solver = std::tuple<std::string, std::string, std::optional<std::string>, KeyValues>;
  std::map<std::tuple<Solver, bool, KeyValues>, std::map<double, std::size_t>> by_solver;
  for (std::size_t index = 0; index < board.runs().size(); ++index) {
    const Run& run = board.runs()[index].run;
    const Conditions& under = run.conditions;
    const double effort = under.work ? static_cast<double>(*under.work) : under.limits.seconds * under.limits.speed;
    const Solver solver(run.snapshot, run.solver.command, run.solver.strategy, run.solver.parameters);
    if (effort > 0 && !run.is_imported() && board.runs()[index].sheet.accepted() > 0)
      by_solver[{solver, under.work.has_value(), under.settings}][effort] = index;
  }
  std::vector<SpeedSweep> sweeps;
  for (const auto& [solver, runs] : by_solver) {
    const auto [least, slowest] = *runs.begin();
    SpeedSweep sweep;
    for (const auto& [effort, run] : runs) {
      const PairedGain gain = gain_in_ratio(board, run, slowest);
      if (gain.pairs > 0) sweep.points.push_back({run, effort / least, gain.mean});
    }
    if (sweep.points.empty() || sweep.points.back().speed < 1.01) continue;
    const SpeedSweep::Point& fastest = sweep.points.back();
    sweep.doubling = gain_in_ratio(board, fastest.run, slowest, std::log2(fastest.speed));
    const auto speed_of = [&](std::size_t run) { return board.runs()[run].run.conditions.limits.speed; };
    sweep.seems_ignored = speed_of(fastest.run) == speed_of(slowest) && !sweep.doubling.is_clearly_better() &&
                          board.summary(fastest.run).mean_ms() < 1.05 * board.summary(slowest).mean_ms();
    sweeps.push_back(sweep);
  }
  return sweeps;
}

}  // namespace ahc
