// The hues are Okabe and Ito's, and the other contrasts are of blue with amber, which colour-blind readers keep.
#include "visualizer/theme.hpp"

#include <cmath>
#include <map>

#include "support/format.hpp"

namespace ahc::vis {
namespace {

using Rgb = std::uint32_t;

// A colour in the light theme, and in the dark one.
using Colour = std::array<Rgb, 2>;

constexpr Colour kPaper{0xffffff, 0x12161d};
constexpr Colour kBackdrop{0xf4f6f9, 0x0b0e13};
constexpr Colour kInk{0x1c2330, 0xe8ecf2};
constexpr Colour kMuted{0x5f6b7a, 0x97a3b3};
constexpr Colour kShared{0x98a2b1, 0x6b7788};
constexpr Colour kRule{0xdfe3e9, 0x272e39};
constexpr Colour kBorder{0xc3c9d2, 0x39424f};  // of walls too
constexpr Colour kClosed{0xedf0f4, 0x1f252f};
constexpr Colour kAhead{0xe4f2ea, 0x17291f};
constexpr Colour kFault{0xd41159, 0xff5c8f};
constexpr Colour kLowestValue{0xfff6df, 0x2b2515};
constexpr Colour kHighestValue{0xf5b83d, 0x966611};
constexpr Colour kPathStart{0x4527a0, 0xa98bff};
constexpr Colour kPathMiddle{0x1670d0, 0x54a9ff};
constexpr Colour kPathEnd{0x0aa394, 0x52e5cc};
constexpr std::array<Colour, kHueCount> kHues{{{0x0072b2, 0x4aa3e8},
                                               {0xe69f00, 0xf0a81e},
                                               {0x009e73, 0x1fbf8f},
                                               {0xcc79a7, 0xe08fc0},
                                               {0x56b4e9, 0xf0e442},
                                               {0xd55e00, 0xf2703a}}};

// The colour `share` of the way from one to the other.
Rgb mix(Rgb from, Rgb to, double share) {
  Rgb mixed = 0;
  for (const int shift : {0, 8, 16}) {
    const double channel = std::lerp(from >> shift & 0xFF, to >> shift & 0xFF, share);
    mixed |= static_cast<Rgb>(std::lround(channel)) << shift;
  }
  return mixed;
}

Rgb path_colour(std::size_t colour, bool is_dark) {
  if (colour < kPlainColour) return kHues.at(colour)[is_dark];
  if (colour == kPlainColour) return kMuted[is_dark];
  const double halves = 2.0 * static_cast<double>(colour - kFirstShade) / (kShadeCount - 1);
  return halves < 1 ? mix(kPathStart[is_dark], kPathMiddle[is_dark], halves)
                    : mix(kPathMiddle[is_dark], kPathEnd[is_dark], halves - 1);
}

std::string hex(Rgb colour) { return fmt::format("#{:06x}", colour); }

std::string svg_colour_rules(bool is_dark) {
  std::string rules = fmt::format(
      ".paper{{fill:{0}}}.ink{{fill:{1}}}.muted{{fill:{2}}}.border{{stroke:{3}}}.solid{{stroke:{3}}}"
      ".closed{{stroke:{4}}}.fault{{fill:{5}}}.misstep{{stroke:{5}}}.halo{{stroke:{0}}}.outline{{stroke:{1}}}",
      hex(kPaper[is_dark]), hex(kInk[is_dark]), hex(kMuted[is_dark]), hex(kBorder[is_dark]), hex(kClosed[is_dark]),
      hex(kFault[is_dark]));
  for (int band = 0; band < kValueBands; ++band) {
    const Rgb colour = mix(kLowestValue[is_dark], kHighestValue[is_dark], (band + 0.5) / kValueBands);
    rules += fmt::format(".v{}{{stroke:{}}}", band, hex(colour));
  }
  for (std::size_t colour = 0; colour < kFirstShade + kShadeCount; ++colour) {
    rules += fmt::format(".s{}{{stroke:{}}}", colour, hex(path_colour(colour, is_dark)));
    if (colour < kFirstShade) rules += fmt::format(".f{}{{fill:{}}}", colour, hex(path_colour(colour, is_dark)));
  }
  return rules;
}

std::string css_variables(bool is_dark) {
  std::vector<std::string> hues;
  std::vector<std::string> shades;
  for (std::size_t colour = 0; colour < kFirstShade + kShadeCount; ++colour)
    (colour < kFirstShade ? hues : shades).push_back(hex(path_colour(colour, is_dark)));
  const std::map<std::string_view, Colour> named{
      {"paper", kPaper},     {"backdrop", kBackdrop}, {"ink", kInk},          {"muted", kMuted}, {"shared", kShared},
      {"rule", kRule},       {"border", kBorder},     {"closed", kClosed},    {"ahead", kAhead}, {"fault", kFault},
      {"low", kLowestValue}, {"high", kHighestValue}, {"accent", kPathMiddle}};
  std::string css = is_dark ? "color-scheme:dark;" : "color-scheme:light;";
  for (const auto& [name, colour] : named) css += fmt::format("--{}:{};", name, hex(colour[is_dark]));
  return css + fmt::format("--hues:{};--shades:{}", fmt::join(hues, ","), fmt::join(shades, ","));
}

}  // namespace

std::size_t colour_of_step(const Walk& walk, std::size_t step) {
  if (walk.legs.empty()) return kFirstShade + step * kShadeCount / walk.steps.size();
  const auto next_leg = std::ranges::lower_bound(walk.legs, std::max<std::size_t>(step, 1), {}, &Leg::first_step);
  return colour_of_hue(std::prev(next_leg)->hue);
}

std::string svg_style(ThemeChoice choice) {
  std::string style = svg_colour_rules(choice == ThemeChoice::kDark);
  if (choice == ThemeChoice::kAuto) style += "\n@media (prefers-color-scheme:dark){" + svg_colour_rules(true) + "}";
  return "<style>" + style + "</style>\n";
}

std::string page_colours() {
  return fmt::format(":root{{{}}}\n:root[data-theme=dark]{{{}}}\n", css_variables(false), css_variables(true));
}

}  // namespace ahc::vis
