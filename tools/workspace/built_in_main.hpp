// The main file of a built-in problem's solver, without the command line that needs Boost.
#pragma once

#include <string>

#include "core/text.hpp"

namespace ahc {

inline Text built_in_main(const std::string& problem) {
  return {problem, "#include \"" + problem + "/solver.hpp\"\n\nint main() { return ahc::run(ahc::" + problem +
                       "::solver()); }\n"};
}

}  // namespace ahc
