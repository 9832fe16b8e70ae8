// What a run's times say about the judge's limit, and what a solver gains from more time.
#pragma once

#include "stats/scoreboard.hpp"

namespace ahc {

// The mean times of the cases up to the median of a feature, and of the others.
struct TimeSplit {
  std::string feature;
  double edge = 0;
  std::array<double, 2> means{};
};

// Of the judged times, in milliseconds. A percentile is the time of a real case.
struct TimeSpread {
  double median = 0;
  double percentile_99 = 0;
  std::vector<CaseResult> slowest{};  // a few, the slowest first
  std::optional<TimeSplit> split{};   // by the feature that explains most of the differences, if one does
};

TimeSpread time_spread_of(std::vector<CaseResult> cases, const std::function<Features(CaseId)>& features_of);

// After this many cases without a failure, how many of a system test's may still fail, with 95% confidence in the rate.
inline constexpr std::size_t kSystemTestCases = 2000;
std::size_t failures_not_ruled_out(std::size_t cases);

// Runs of one solver that differ only in speed, work or time limit.
struct SpeedSweep {
  struct Point {
    std::size_t run;  // the board's
    double speed;     // relative to the slowest run
    double gain;      // over that run, as a share of the score, on the cases that both have solved with over 0
  };
  std::vector<Point> points;   // the slowest first
  PairedGain doubling{};       // from the two ends
  bool seems_ignored = false;  // the solver took no more time when it was given more
};

std::vector<SpeedSweep> speed_sweeps(const Scoreboard& board);

}  // namespace ahc
