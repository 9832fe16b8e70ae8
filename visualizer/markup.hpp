// Keeps users' text text inside SVG and HTML.
#pragma once

#include <string>
#include <string_view>

namespace ahc::vis {

// Safe between tags and inside a quoted attribute. What XML does not allow is written as \xNN.
std::string escape_markup(std::string_view text);

}  // namespace ahc::vis
