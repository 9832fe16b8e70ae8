// Gives a new contest its solver: the source file that is there, or a starter on the search library.
#pragma once

#include <string>

#include "config/config.hpp"

namespace ahc {

// main.cpp, unless another contest has that: then NAME.cpp.
std::string main_file_for(const std::string& contest, const Config& existing);

// The text of a starter that fits the contest: batch or interactive, and with its time limit.
std::string starter_for(const ProblemConfig& config);

}  // namespace ahc
