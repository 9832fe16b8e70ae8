// The style sheet of an SVG picture. Its classes hold plain colours, since many viewers know no CSS variables.
#pragma once

#include <string>

#include "visualizer/theme.hpp"

namespace ahc::vis {

// Cells left out have the classes v0 and up, by their value. Colour N of a path is the stroke sN and the fill fN.
inline constexpr int kValueBands = 8;

std::string svg_style(ThemeChoice choice);

}  // namespace ahc::vis
