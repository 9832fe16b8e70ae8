// How the search spends its budget. The more work there is for each cell of the floor, the wider are the windows and
// the beam, and the louder the noise begins. The noise then falls, and the last of the budget polishes without any.
#pragma once

#include <algorithm>
#include <cmath>

#include "core/budget.hpp"
#include "core/tunables.hpp"
#include "tiles/strip/noise.hpp"
#include "tiles/strip/rerouter.hpp"

namespace ahc::tiles::strip {

// The fields that are 0 here are left to fitted_to().
struct Schedule {
  double columns = 0;
  int rows = 64;
  int beam = 0;
  double noise_from = 0;
  double noise_to = 8.5;
  double restlessness = 0.15;
  double polish = 0.04;

  void declare(Tunables& tunables) {
    tunables.real(columns, "columns", 0, kMostColumns, "average width of a window; 0 chooses it from the budget");
    tunables.integer(rows, "rows", 2, 200, "length of a window");
    tunables.integer(beam, "beam", 0, 1000, "maximum number of states kept; 0 chooses it from the budget");
    tunables.real(noise_from, "noise_from", 0, 100, "noise at the start, in points; 0 chooses it from the budget");
    tunables.real(noise_to, "noise_to", 0, 100, "noise at the end, in points");
    tunables.real(restlessness, "restlessness", 0, 1,
                  "penalty for the cells of the current path, as a fraction of the noise");
    tunables.real(polish, "polish", 0, 1, "fraction of the budget that runs without noise");
  }

  Schedule fitted_to(const Budget& budget, int cells) const {
    const double work = budget.left() * (budget.is_timed() ? kWorkPerSecond : 1);
    const double doublings = std::log2(std::max(work, 1.0) / cells / kReferenceWorkPerCell);
    Schedule fitted = *this;
    if (columns == 0) fitted.columns = kColumns.at(doublings);
    if (beam == 0) fitted.beam = static_cast<int>(kBeam.at(doublings));
    if (noise_from == 0) fitted.noise_from = kNoiseFrom.at(doublings);
    return fitted;
  }

  Noise noise_at(double progress) const {
    constexpr double kCurve = 1.3;  // above 1, more of the time is spent at low noise
    if (progress >= 1 - polish) return {};
    const double spread = std::lerp(noise_to, noise_from, std::pow(1 - progress / (1 - polish), kCurve));
    return {spread, spread * restlessness};
  }

 private:
  // A value that grows evenly with each doubling of the work for a cell.
  struct Trend {
    double at_reference;
    double per_doubling;
    double least;
    double most;

    double at(double doublings) const { return std::clamp(at_reference + per_doubling * doublings, least, most); }
  };

  static constexpr double kReferenceWorkPerCell = 200;  // half a second on the contest's floor
  static constexpr Trend kColumns{.at_reference = 12.6, .per_doubling = 0.35, .least = kFewestColumns, .most = 15};
  static constexpr Trend kBeam{.at_reference = 32, .per_doubling = 2.5, .least = 14, .most = 96};
  static constexpr Trend kNoiseFrom{.at_reference = 33, .per_doubling = 1, .least = 10, .most = 50};
};

}  // namespace ahc::tiles::strip
