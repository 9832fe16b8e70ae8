// The files of visualizer/web, and chart.min.js, as they were when the program was built.
#pragma once

#include <string_view>

namespace ahc::vis {

std::string_view web_file(std::string_view name);

}  // namespace ahc::vis
