#include <iostream>

#include "cli/options.hpp"

namespace ahc::cli {
namespace {

int strategies_command(Arguments& arguments) {
  std::cout << strategy_table(strategies_of_own_solver(open_workspace(arguments), take_problem(arguments)));
  return kExitDone;
}

const Registration kStrategies({
    .name = "strategies",
    .topic = Topic::kSetUp,
    .summary = "list a solver's strategies and their parameters",
    .usage = "[PROBLEM]",
    .example = "strategies tiles",
    .run = strategies_command,
});

}  // namespace
}  // namespace ahc::cli
