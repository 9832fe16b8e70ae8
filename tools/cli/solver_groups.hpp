// The SOLVER groups of a command line, with their lists of strategies and values multiplied out.
#pragma once

#include <vector>

#include "cli/arguments.hpp"
#include "workspace/solver_choice.hpp"

namespace ahc::cli {

// At least one. A --param before the first solver applies to all of them.
std::vector<SolverRequest> parse_solver_groups(const Arguments& arguments);

}  // namespace ahc::cli
