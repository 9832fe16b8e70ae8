// Turns the picture that a contest's own tool drew into the kind of file that is wanted.
#pragma once

#include <string>

#include "core/text.hpp"

namespace ahc {

// The picture's name and `ending` say .html, .svg or .png. Any kind can become a page. Throws UsageError for a
// conversion that would need drawing.
std::string convert_picture(const Text& picture, const std::string& ending);

}  // namespace ahc
