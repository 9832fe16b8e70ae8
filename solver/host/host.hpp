// The command line that the solver binaries share. It only turns options into settings.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "core/settings.hpp"
#include "core/solver.hpp"
#include "host/strategy_table.hpp"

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
  Program program{{}, solver.options, [&](const Settings& settings) { return run(solver, settings); }};
  for (const auto& one : solver.strategies)
    program.strategies.push_back({one.name, one.summary, internal::with_program_parameters(one.parameters)});
  return run_command_line(program, {argv, argv + argc});
}

}  // namespace ahc::host
