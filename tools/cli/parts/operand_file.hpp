// A file that the command line names, where `-` is standard input.
#pragma once

#include <iostream>
#include <string>

#include "support/files.hpp"

namespace ahc::cli {

inline Text read_operand(const std::string& name) { return name == "-" ? read_text(std::cin) : read_file(name); }

}  // namespace ahc::cli
