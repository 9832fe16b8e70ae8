// How a solver in one C++ file is built.
#pragma once

#include <string>

#include "config/config.hpp"

namespace ahc {

// The flags with which a contest's C++ solver is built.
inline constexpr const char* kReleaseFlags = "-std=c++20 -O2 -Wall -Wextra";
inline constexpr const char* kDebugFlags =
    "-std=c++20 -O1 -g -DLOCAL -DAHC_DEBUG -fsanitize=address,undefined -fno-sanitize-recover=all "
    "-D_GLIBCXX_ASSERTIONS";

// Fills in those of the solver's commands that are not set. Precondition: config.main is.
void add_cpp_commands(ProblemConfig& config);

// The main file of a built-in problem's solver, without the command line that needs Boost.
Text built_in_main(const std::string& problem);

}  // namespace ahc
