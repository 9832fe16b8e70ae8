// Draws a Scene for a terminal: the text painter's picture in colour, with its legend and a close-up of any fault.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "core/scene.hpp"
#include "core/text_painter.hpp"
#include "visualizer/outcome.hpp"

namespace ahc::vis {

struct TerminalOptions {
  int width = kDefaultTextWidth;
  bool colour = false;
  std::size_t step = kLastStep;
  std::optional<Cell> close_up{};  // show the cells around this one in full detail, in place of the whole board
  Outcome outcome{};
};

std::string paint_terminal(const Scene& scene, const TerminalOptions& options);

}  // namespace ahc::vis
