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
    if (gap > std::exchange(widest_gap, std::max(gap, widest_gap)))
      widest = {name, edge, {*sides[0].value(), *sides[1].value()}};
  }
  return widest;
}

std::vector<double> shares_gained(const Scoreboard& board, std::size_t run, std::size_t baseline, double divisor = 1) {
  std::vector<CaseGain> pairs = board.baseline(baseline).gains_of(board.runs()[run].sheet);
  std::erase_if(pairs, [](const CaseGain& pair) { return !pair.ours->has_score || !pair.theirs->has_score; });
  Mean score;
  for (const CaseGain& pair : pairs) score.add(std::abs(static_cast<double>(pair.theirs->points)));
  std::vector<double> gains(pairs.size());
  std::ranges::transform(pairs, gains.begin(), [&](const CaseGain& pair) {
    return share_of_score(pair.gain, board.metric(), score) / divisor;
  });
  return gains;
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
  std::map<std::tuple<RunId, bool, KeyValues>, std::map<double, std::size_t>> by_solver;
  for (std::size_t index = 0; index < board.runs().size(); ++index) {
    const Run& run = board.runs()[index].run;
    const Conditions& under = run.conditions;
    const double effort = under.work ? static_cast<double>(*under.work) : under.limits.seconds * under.limits.speed;
    if (effort > 0) by_solver[{run.solver_id, under.work.has_value(), under.settings}][effort] = index;
  }
  std::vector<SpeedSweep> sweeps;
  for (const auto& [solver, runs] : by_solver) {
    const auto [least, slowest] = *runs.begin();
    SpeedSweep sweep;
    for (const auto& [effort, run] : runs) {
      Mean gain;
      for (const double share : shares_gained(board, run, slowest)) gain.add(share);
      if (const auto mean = gain.value()) sweep.points.push_back({run, effort / least, *mean});
    }
    if (sweep.points.empty() || sweep.points.back().speed < 1.01) continue;
    const SpeedSweep::Point& fastest = sweep.points.back();
    sweep.doubling = paired_gain(shares_gained(board, fastest.run, slowest, std::log2(fastest.speed)));
    sweeps.push_back(sweep);
  }
  return sweeps;
}

}  // namespace ahc
