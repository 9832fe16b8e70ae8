// The board of an SVG picture, in units of which a cell has kSvgCell a side. Cells of one colour share one element.
#pragma once

#include <cstddef>
#include <string>

#include "core/scene.hpp"

namespace ahc::vis {

inline constexpr int kSvgCell = 20;

// Marks are drawn around the origin, a cell wide.
inline constexpr const char* kSvgStartMark = R"(<circle class="paper outline" r="6.5" stroke-width="4"/>)";
inline constexpr const char* kSvgEndMark = R"(<path class="ink halo" d="M0-10 10 0 0 10-10 0z" stroke-width="1.5"/>)";
inline constexpr const char* kSvgFaultMark =
    R"(<circle class="fault" r="10"/><path class="halo" d="M-4-4 4 4M4-4-4 4" stroke-width="2.5"/>)";

std::string svg_symbol_mark(const Symbol& symbol);

// `cell_pixels` is the size at which the picture is meant to be seen. It decides which details are worth drawing.
std::string svg_board(const Scene& scene, std::size_t step, double cell_pixels);

}  // namespace ahc::vis
