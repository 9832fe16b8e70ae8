#include <iostream>

#include "cli/options.hpp"
#include "report/summaries.hpp"
#include "support/seed_set.hpp"

namespace ahc::cli {
namespace {

int duel_command(Arguments& arguments) {
  DuelRequest request{take_solving(arguments), parse_filter(arguments), parse_labels(arguments)};
  request.most_pairs = arguments.integer<std::size_t>("max-seeds", 1, kMostSeeds).value_or(request.most_pairs);
  const DataColumns data = parse_data_columns(arguments);
  const Workspace workspace = open_workspace(arguments);
  const DuelOutcome duel = run_duel(workspace, request);
  std::cout << (arguments.has("json") ? duel_as_json(duel) : duel_as_text(duel)) << std::flush;
  if (duel.new_best)
    say(*duel.new_best + " is now best." + (duel.default_batch ? " It now runs on the default seeds." : ""));
  if (!duel.default_batch) return duel.all_accepted ? kExitDone : kExitFailed;
  const BatchOutcome batch = run_batch(workspace, *duel.default_batch);
  (arguments.has("json") ? std::cerr : std::cout) << '\n' << default_batch_report(batch, data);
  return duel.all_accepted && batch.is_whole && !batch.has_failures ? kExitDone : kExitFailed;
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
                      kDataOption,
                      kMetricOption},
                     kRunLabelOptions,
                     kConditionOptions}),
    .run = duel_command,
});

}  // namespace
}  // namespace ahc::cli
