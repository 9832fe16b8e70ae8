// Draws walks on one board as a page that replays them.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "core/scene.hpp"
#include "visualizer/theme.hpp"

namespace ahc::vis {

struct NamedWalk {
  std::string name;
  Walk walk;
};

// An answer that a search had at some time.
struct TimedWalk {
  double seconds;
  Walk walk;
};

// The search, if there is one, and the walks stand side by side: one or two in all.
struct Replay {
  std::string title;
  SceneBoard board;
  std::vector<NamedWalk> walks{};
  std::vector<TimedWalk> search{};
  std::size_t step = kLastStep;  // shown first
  ThemeChoice theme = ThemeChoice::kAuto;
};

std::string paint_html(const Replay& replay);

}  // namespace ahc::vis
