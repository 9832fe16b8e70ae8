#include "visualizer/svg_style.hpp"

#include "support/format.hpp"

namespace ahc::vis {
namespace {

std::string svg_colour_rules(const Theme& theme) {
  std::string rules = fmt::format(
      ".paper{{fill:{0}}}.ink{{fill:{1}}}.muted{{fill:{2}}}.border{{stroke:{3}}}.solid{{stroke:{4}}}"
      ".closed{{stroke:{5}}}.fault{{fill:{6}}}.misstep{{stroke:{6}}}.halo{{stroke:{0}}}.outline{{stroke:{1}}}",
      hex(theme.paper), hex(theme.ink), hex(theme.muted), hex(theme.border), hex(theme.solid), hex(theme.closed),
      hex(theme.fault));
  for (int band = 0; band < kValueBands; ++band) {
    const Rgb colour = mix(theme.left_out[0], theme.left_out[1], (band + 0.5) / kValueBands);
    rules += fmt::format(".v{}{{stroke:{}}}", band, hex(colour));
  }
  for (std::size_t colour = 0; colour < kFirstShade + kShadeCount; ++colour) {
    rules += fmt::format(".s{}{{stroke:{}}}", colour, hex(path_colour(theme, colour)));
    if (colour < kFirstShade) rules += fmt::format(".f{}{{fill:{}}}", colour, hex(path_colour(theme, colour)));
  }
  return rules;
}

}  // namespace

std::string svg_style(ThemeChoice choice) {
  std::string style = svg_colour_rules(choice == ThemeChoice::kDark ? kDarkTheme : kLightTheme);
  if (choice == ThemeChoice::kAuto)
    style += "\n@media (prefers-color-scheme:dark){" + svg_colour_rules(kDarkTheme) + "}";
  return "<style>" + style + "</style>\n";
}

}  // namespace ahc::vis
