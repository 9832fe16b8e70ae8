#include <iostream>

#include "cli/parts/solver_choice.hpp"
#include "cli/parts/subcommand.hpp"
#include "core/strategy_table.hpp"

namespace ahc::cli {
namespace {

int list_strategies(Arguments& arguments) {
  const Workspace workspace(arguments);
  const ChosenProblem problem = workspace.problem(arguments.take_optional_operand());
  arguments.expect_no_more_operands();
  workspace.build_solver(problem);
  const std::vector<StrategyInfo> listing = listing_of_own_solver(workspace, problem);
  if (listing.empty()) throw InputError("the solver of " + problem.key.name + " does not list its strategies");
  std::cout << strategy_table(listing);
  return kExitDone;
}

const Registration kStrategies({
    .name = "strategies",
    .topic = Topic::kSetUp,
    .summary = "list a solver's strategies and their parameters",
    .usage = "[PROBLEM]",
    .example = "strategies tiles",
    .options = {},
    .run = list_strategies,
});

}  // namespace
}  // namespace ahc::cli
