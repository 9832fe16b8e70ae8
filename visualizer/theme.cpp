#include "visualizer/theme.hpp"

#include <algorithm>
#include <cmath>

#include "support/format.hpp"

namespace ahc::vis {

Rgb mix(Rgb from, Rgb to, double share) {
  Rgb mixed = 0;
  for (const int shift : {0, 8, 16}) {
    const double channel = std::lerp(from >> shift & 0xFF, to >> shift & 0xFF, share);
    mixed |= static_cast<Rgb>(std::lround(channel)) << shift;
  }
  return mixed;
}

std::string hex(Rgb colour) { return fmt::format("#{:06x}", colour); }

std::size_t colour_of_step(const Walk& walk, std::size_t step) {
  if (walk.legs.empty()) return kFirstShade + step * kShadeCount / walk.steps.size();
  const auto next_leg = std::ranges::lower_bound(walk.legs, std::max<std::size_t>(step, 1), {}, &Leg::first_step);
  return colour_of_hue(std::prev(next_leg)->hue);
}

Rgb path_colour(const Theme& theme, std::size_t colour) {
  if (colour < kPlainColour) return theme.hues.at(colour);
  if (colour == kPlainColour) return theme.muted;
  const double halves = 2.0 * static_cast<double>(colour - kFirstShade) / (kShadeCount - 1);
  return halves < 1 ? mix(theme.path[0], theme.path[1], halves) : mix(theme.path[1], theme.path[2], halves - 1);
}

}  // namespace ahc::vis
