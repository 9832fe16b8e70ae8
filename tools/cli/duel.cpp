#include <iostream>

#include "cli/options.hpp"
#include "cli/output.hpp"
#include "report/summaries.hpp"
#include "support/seed_set.hpp"

namespace ahc::cli {
namespace {

std::optional<double> parse_margin(const Arguments& arguments) {
  const auto written = arguments.text("margin");
  if (!written) return std::nullopt;
  const auto percent = written->ends_with('%') ? parse_real(written->substr(0, written->size() - 1)) : std::nullopt;
  if (percent > 0 && percent < 100) return *percent / 100;
  throw UsageError("--margin takes a percentage between 0% and 100%, such as 0.1%, not " + quote(*written));
}

int duel_command(Arguments& arguments) {
  refuse_list_of_settings(arguments);
  const DuelRequest request{.solving = take_solving(arguments),
                            .filter = parse_filter(arguments),
                            .labels = parse_labels(arguments),
                            .most_pairs = arguments.integer<std::size_t>("max-seeds", 1, kMostSeeds),
                            .margin = parse_margin(arguments),
                            .fails_fast = arguments.has(kFailFastOption.name),
                            .make_pool = parse_pool(arguments)};
  const DataColumns data = parse_data_columns(arguments);
  const Workspace workspace = open_workspace(arguments);
  const DuelOutcome duel = run_duel(workspace, request);
  std::cout << duel_as_text(duel) << std::flush;
  if (duel.new_best) say(*duel.new_best + " is now best.");
  if (duel.default_batch)
    (prints_json() ? std::cerr : std::cout) << '\n' << default_batch_report(*duel.default_batch, data);
  if (prints_json()) {
    const std::optional<Run> best = best_run_of(workspace, workspace.open_store(), duel.runs[0].problem.name);
    print_json({{"best", best ? nlohmann::json(best->name) : nlohmann::json()}}, json_line(duel_as_json(duel)));
  }
  const bool has_passed = arguments.has("exit-code") ? duel.has_challenger_won() : duel.all_accepted;
  return has_passed ? kExitDone : kExitFailed;
}

const Registration kDuel({
    .name = "duel",
    .topic = Topic::kDaily,
    .summary = "run two solvers on new seeds until it is clear which is better",
    .usage = "[PROBLEM] (SOLVER SOLVER | --run RUN) [--margin 0.1%] [--max-seeds N] [--fail-fast] [--exit-code]",
    .example = "duel tiles --strategy greedy --strategy random --time-limit 0.1",
    .options = join(
        {kSolverOptions,
         {{"max-seeds", "N", "stop after this many seeds, even without a winner (default: 200, or 5000 with --margin)"},
          {"margin", "PERCENT", "also stop when any gain of the change is clearly below this, such as 0.1%"},
          {kFailFastOption.name, "", "also stop at the first case that only the change fails"},
          {"exit-code", "", "exit with 0 if the change wins, and with 1 if it does not"},
          kDataOption,
          kMetricOption},
         kRunLabelOptions,
         kConditionOptions,
         kPoolOptions}),
    .run = duel_command,
});

}  // namespace
}  // namespace ahc::cli
