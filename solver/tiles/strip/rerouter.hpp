// One step of the strip search: re-solves a window of a path, with every strand that crosses it.
// It plans the Sweep, fills the Guide backward, runs the Beam forward, and rewires the Path.
#pragma once

#include <cassert>
#include <cstdint>
#include <vector>

#include "tiles/strip/beam.hpp"
#include "tiles/strip/guide.hpp"
#include "tiles/strip/path.hpp"
#include "tiles/strip/sweep.hpp"

namespace ahc::tiles::strip {

struct WindowEffort {
  int beam_width;
  UTurns u_turns;
};

// This makes a window's result optimal.
inline constexpr WindowEffort kExact{kUnboundedWidth, UTurns::kAny};

// A unit of work is about a microsecond of a desktop core, counted from what was done, not from the clock.
inline constexpr double kWorkPerSecond = 1e6;

class Rerouter {
 public:
  Rerouter(const Floor& floor, Kernel kernel) : sweep_(floor), guide_(kernel) {}

  // Raises the sum of `gain(cell)` over the path, changing only the window. Returns the work done.
  template <class Gain>
  std::int64_t reroute(Path& path, const Window& window, WindowEffort effort, Gain gain) {
    if (!sweep_.plan(window, path, gain)) return 1 + step_count() / kPlannedStepsPerWork;
    improve(path, effort);
    const std::int64_t levels = (step_count() << sweep_.columns()) * (sweep_.holds_end() ? 3 : 1);
    return 1 + step_count() / kStepsPerWork + levels / kLevelsPerWork + beam_.states() / kStatesPerWork;
  }

 private:
  static constexpr int kPlannedStepsPerWork = 40;
  static constexpr int kStepsPerWork = 8;
  static constexpr int kLevelsPerWork = 34'000;
  static constexpr int kStatesPerWork = 14;

  std::int64_t step_count() const { return std::ssize(sweep_.steps()); }

  void improve(Path& path, WindowEffort effort) {
    guide_.fill(sweep_, effort.u_turns);
    if (beam_.run(sweep_, guide_, effort.beam_width) == 0) return;
    sweep_.list_changes(path, beam_.actions(sweep_), changes_);
    [[maybe_unused]] const bool is_one_path = path.rewire(changes_);
    assert(is_one_path);
  }

  Sweep sweep_;
  Guide guide_;
  Beam beam_;
  std::vector<Change> changes_;
};

}  // namespace ahc::tiles::strip
