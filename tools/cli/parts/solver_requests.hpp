// The SOLVER groups of a command line, with their lists of strategies and values multiplied out.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/parts/arguments.hpp"

namespace ahc::cli {

inline const Options kSolverOptions{
    {"strategy", "NAME[,NAME]...", "a strategy of the problem's solver", true},
    {"cmd", "COMMAND", "any solver, as a shell command that is run in the workspace", true},
    {"run", "RUN", "the frozen solver of an earlier run", true},
    {"param", "KEY=VALUE[,VALUE]...", "a parameter of the solver before it; a list is a sweep", true},
};

// With neither `command` nor `run`, it is the problem's own solver.
struct SolverRequest {
  std::optional<std::string> strategy{};
  std::optional<std::string> command{};
  std::optional<std::string> run{};
  KeyValues parameters{};
  std::size_t group = 0;  // those from one option and its --param share this
};

// At least one. A --param before the first solver applies to all of them.
std::vector<SolverRequest> solver_requests(const Arguments& arguments);

}  // namespace ahc::cli
