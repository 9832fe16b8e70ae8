// Draws a Scene for a terminal, or as an SVG picture. html_painter.hpp has the page.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/internal/text_painter.hpp"
#include "core/scene.hpp"
#include "visualizer/theme.hpp"

namespace ahc::vis {

// How an answer was judged, as every picture shows it.
struct Outcome {
  std::optional<std::int64_t> score{};  // 0 for a failure
  std::string verdict{};                // "TLE"; empty if the answer was accepted, or if there is none
  std::string meaning{};                // "time limit exceeded"
  std::string message{};

  bool is_rejected() const { return !verdict.empty(); }

  // The first words of a rejected answer's picture.
  std::string headline() const { return verdict + " (" + meaning + "), " + (score ? "score 0" : "no score"); }
  std::string explanation() const { return headline() + (message.empty() ? "" : ": " + message); }

  // The caption of a walk, whose own score may not count.
  std::string qualified(const std::string& caption) const {
    return is_rejected() ? caption + " (this does not count)" : caption;
  }
};

struct TerminalOptions {
  int width = kDefaultTextWidth;
  bool colour = false;
  std::size_t step = kLastStep;
  std::optional<Cell> close_up{};  // show the cells around this one in full detail, in place of the whole board
  Outcome outcome{};
};

// The text painter's picture in colour, with its legend and a close-up of any fault.
std::string paint_terminal(const Scene& scene, const TerminalOptions& options);

struct SvgOptions {
  std::string title{};
  std::size_t step = kLastStep;
  ThemeChoice theme = ThemeChoice::kAuto;  // kAuto follows the reader's system
  Outcome outcome{};
};

// With a caption and a legend. It has no script and refers to no other file.
std::string paint_svg(const Scene& scene, const SvgOptions& options);

// Safe between tags and inside a quoted attribute. What XML does not allow is written as \xNN.
std::string escape_markup(std::string_view text);

}  // namespace ahc::vis
