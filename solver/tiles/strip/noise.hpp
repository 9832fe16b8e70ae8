// What a cell is worth to one window: its points, blurred. The best way through a blurred window is a good way through
// the true one, drawn at random, so noise does for this search what a temperature does for an annealer.
#pragma once

#include <algorithm>
#include <numeric>
#include <vector>

#include "core/random.hpp"
#include "tiles/strip/guide.hpp"
#include "tiles/strip/path.hpp"

namespace ahc::tiles::strip {

// Both in points, on a floor like the contest's.
struct Noise {
  double spread = 0;        // each cell gains up to this much more, or less
  double restlessness = 0;  // each cell of the present path gains this much less

  bool is_silent() const { return spread == 0 && restlessness == 0; }
};

class Gains {
 public:
  explicit Gains(const Floor& floor) : points_(floor.points) {
    // Few points would drown in the guide's rounding, so they are multiplied up to the contest's range.
    const int factor = kMostPoints / std::max(1, std::ranges::max(points_));
    for (int& points : points_) points *= factor;
    const double mean = std::accumulate(points_.begin(), points_.end(), 0.0) / floor.cells();
    noise_scale_ = std::min(1.0, mean / (kMostPoints / 2.0));
  }

  // A function from a cell to its gain, fresh at each call. Noisy gains are whole levels of the guide.
  auto blurred(Noise noise, const Path& path, Rng& rng) const {
    const int grain = noise.is_silent() ? 1 : kPointsPerLevel;
    const int spread = noise.is_silent() ? 0 : std::max(grain / 2, static_cast<int>(noise.spread * noise_scale_));
    const int restlessness = static_cast<int>(noise.restlessness * noise_scale_ + rng.unit());
    return [=, this, &path, &rng](Cell cell) {
      const int gain = points_[cell] + rng.between(-spread, spread) - restlessness * int{path.walks(cell)};
      return (gain + grain / 2) & -grain;
    };
  }

 private:
  std::vector<int> points_;
  double noise_scale_;
};

}  // namespace ahc::tiles::strip
