// The colours of the SVG pictures and the pages, in a light and a dark theme.
// The hues are Okabe and Ito's, and the other contrasts are of blue with amber, which colour-blind readers keep.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>

#include "core/scene.hpp"

namespace ahc::vis {

enum class ThemeChoice : std::uint8_t { kAuto, kLight, kDark };

using Rgb = std::uint32_t;

struct Theme {
  Rgb paper;
  Rgb ink;
  Rgb muted;
  Rgb border;
  Rgb solid;
  Rgb closed;
  Rgb fault;
  std::array<Rgb, 2> left_out;  // the lowest value, and the highest
  std::array<Rgb, 3> path;      // start, middle and end
  std::array<Rgb, kHueCount> hues;
};

inline constexpr Theme kLightTheme{.paper = 0xffffff,
                                   .ink = 0x1c2330,
                                   .muted = 0x5f6b7a,
                                   .border = 0xc3c9d2,
                                   .solid = 0xc3c9d2,
                                   .closed = 0xedf0f4,
                                   .fault = 0xd41159,
                                   .left_out = {0xfff6df, 0xf5b83d},
                                   .path = {0x4527a0, 0x1670d0, 0x0aa394},
                                   .hues = {0x0072b2, 0xe69f00, 0x009e73, 0xcc79a7, 0x56b4e9, 0xd55e00}};

inline constexpr Theme kDarkTheme{.paper = 0x12161d,
                                  .ink = 0xe8ecf2,
                                  .muted = 0x97a3b3,
                                  .border = 0x39424f,
                                  .solid = 0x39424f,
                                  .closed = 0x1f252f,
                                  .fault = 0xff5c8f,
                                  .left_out = {0x2b2515, 0x966611},
                                  .path = {0xa98bff, 0x54a9ff, 0x52e5cc},
                                  .hues = {0x4aa3e8, 0xf0a81e, 0x1fbf8f, 0xe08fc0, 0xf0e442, 0xf2703a}};

// The colour `share` of the way from one to the other.
Rgb mix(Rgb from, Rgb to, double share);

// As CSS writes it: #1c2330.
std::string hex(Rgb colour);

// The colours of a path are numbered: the hues, a plain one, then the shades from start to end.
inline constexpr std::size_t kPlainColour = kHueCount;
inline constexpr std::size_t kFirstShade = kPlainColour + 1;
inline constexpr std::size_t kShadeCount = 24;

constexpr std::size_t colour_of_hue(int hue) { return hue == kNoHue ? kPlainColour : hue % kHueCount; }

// The colour of the move that ends in `step`.
std::size_t colour_of_step(const Walk& walk, std::size_t step);

Rgb path_colour(const Theme& theme, std::size_t colour);

}  // namespace ahc::vis
