#include <iostream>

#include "cli/options.hpp"
#include "report/summaries.hpp"
#include "support/seed_set.hpp"

namespace ahc::cli {
namespace {

int duel_command(Arguments& arguments) {
  DuelRequest request{take_solving(arguments), parse_filter(arguments), parse_labels(arguments)};
  request.most_pairs = arguments.integer<std::size_t>("max-seeds", 1, kMostSeeds).value_or(request.most_pairs);
  const DuelOutcome duel = run_duel(open_workspace(arguments), request);
  std::cout << (arguments.has("json") ? duel_as_json(duel) : duel_as_text(duel));
  return duel.all_accepted ? kExitDone : kExitFailed;
}

const Registration kDuel({
    .name = "duel",
    .topic = Topic::kDaily,
    .summary = "run two solvers on new seeds until it is clear which is better",
    .usage = "[PROBLEM] (SOLVER SOLVER | --run RUN) [--max-seeds N] [--json]",
    .example = "duel tiles --strategy greedy --strategy random --time-limit 0.1",
    .options = join({kSolverOptions,
                     {{"max-seeds", "N", "stop after this many seeds, even without a winner (default: 200)"},
                      {"json", "", "print the result as JSON"},
                      kMetricOption},
                     kRunLabelOptions,
                     kConditionOptions}),
    .run = duel_command,
});

}  // namespace
}  // namespace ahc::cli
