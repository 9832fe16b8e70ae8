#include <iostream>

#include "cli/options.hpp"
#include "cli/output.hpp"
#include "core/internal/program.hpp"

namespace ahc::cli {
namespace {

int strategies_command(Arguments& arguments) {
  const std::vector<StrategyInfo> strategies =
      strategies_of_own_solver(open_workspace(arguments), take_problem(arguments));
  std::cout << strategy_table(strategies);
  std::string listed;
  for (const auto& [name, summary, parameters] : strategies)
    internal::append_item(listed, internal::strategy_json(name, summary, parameters));
  print_json({}, internal::listing_json(listed));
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
