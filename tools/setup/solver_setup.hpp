// Gives a new contest its solver: the source file that is there, or a starter on the search library.
#pragma once

#include <string>

#include "config/config.hpp"

namespace ahc {

// The flags with which a contest's C++ solver is built.
inline constexpr const char* kReleaseFlags = "-std=c++20 -O2 -Wall -Wextra";
inline constexpr const char* kDebugFlags =
    "-std=c++20 -O1 -g -DLOCAL -DAHC_DEBUG -fsanitize=address,undefined -fno-sanitize-recover=all "
    "-D_GLIBCXX_ASSERTIONS";

// main.cpp, unless another contest has that: then NAME.cpp.
std::string main_file_for(const std::string& contest, const Config& existing);

// Fills in those of the solver's commands that are not set. Precondition: config.main is.
void add_cpp_commands(ProblemConfig& config);

// The text of a starter that fits the contest: batch or interactive, and with its time limit.
std::string starter_for(const ProblemConfig& config);

}  // namespace ahc
