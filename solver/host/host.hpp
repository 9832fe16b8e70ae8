// The command line that the solver binaries share. It only turns options into settings.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "core/listing.hpp"
#include "core/settings.hpp"
#include "core/solver.hpp"

namespace ahc::host {

struct Program {
  std::vector<StrategyInfo> strategies;
  std::vector<ProblemOption> options;
  std::function<int(const Settings&)> run;
};

// Returns the exit status.
int run_command_line(const Program& program, std::span<char*> arguments);

template <class Input, class Answer>
int run_command_line(const Solver<Input, Answer>& solver, int argc, char** argv) {
  const auto run_solver = [&](const Settings& settings) { return run(solver, settings); };
  return run_command_line({solver.listing(), solver.options, run_solver}, {argv, argv + argc});
}

}  // namespace ahc::host
