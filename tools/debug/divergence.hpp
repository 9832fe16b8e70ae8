// Whether a solver, fed a tester's recorded replies, still says what it said when they were recorded.
#pragma once

#include <optional>
#include <string>

namespace ahc {

// The first difference, in words; nothing if there is none. Blank lines and comments, which start with '#', get no
// reply and are not compared. Going on past the recording's end is no difference: the recorded solver may have crashed.
std::optional<std::string> first_divergence(const std::string& recorded, const std::string& replayed);

}  // namespace ahc
