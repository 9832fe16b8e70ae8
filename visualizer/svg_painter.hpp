// Draws a Scene as an SVG picture with a caption and a legend. It has no script and refers to no other file.
#pragma once

#include <cstddef>
#include <string>

#include "core/scene.hpp"
#include "visualizer/outcome.hpp"
#include "visualizer/theme.hpp"

namespace ahc::vis {

struct SvgOptions {
  std::string title{};
  std::size_t step = kLastStep;
  ThemeChoice theme = ThemeChoice::kAuto;  // kAuto follows the reader's system
  Outcome outcome{};
};

std::string paint_svg(const Scene& scene, const SvgOptions& options);

}  // namespace ahc::vis
