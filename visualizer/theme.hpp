// The colours of the SVG pictures and the pages, in a light and a dark theme.
#pragma once

#include "core/scene.hpp"

namespace ahc::vis {

enum class ThemeChoice : std::uint8_t { kAuto, kLight, kDark };
inline constexpr std::array<std::string_view, 3> kThemeNames{"auto", "light", "dark"};

// The colours of a path are numbered: the hues, a plain one, then the shades from start to end.
inline constexpr std::size_t kPlainColour = kHueCount;
inline constexpr std::size_t kFirstShade = kPlainColour + 1;
inline constexpr std::size_t kShadeCount = 24;

constexpr std::size_t colour_of_hue(int hue) { return hue == kNoHue ? kPlainColour : hue % kHueCount; }

// The colour of the move that ends in `step`.
std::size_t colour_of_step(const Walk& walk, std::size_t step);

// In an SVG picture, cells left out have the classes v0 and up, by their value. Colour N of a path is the stroke sN and
// the fill fN. The classes hold plain colours, since many viewers know no CSS variables.
inline constexpr int kValueBands = 8;
std::string svg_style(ThemeChoice choice);

// The CSS variables of both themes.
std::string page_colours();

}  // namespace ahc::vis
