
#include "cli/options.hpp"
#include "cli/output.hpp"

namespace ahc::cli {
namespace {

int batch_command(Arguments& arguments) {
  const BatchRequest request{.solving = take_solving(arguments),
                             .cases = parse_cases(arguments),
                             .labels = parse_labels(arguments),
                             .fails_fast = arguments.has(kFailFastOption.name),
                             .make_pool = parse_pool(arguments)};
  const std::vector<std::string> data = parse_data_columns(arguments);
  return print_batch(run_batch(open_workspace(arguments), request), data);
}

const Registration kBatch({
    .name = "batch",
    .topic = Topic::kDaily,
    .summary = "run solvers on many cases, and print a score table",
    .usage = "[PROBLEM] [--seeds SET | --inputs DIR] [SOLVER]... [--name NAME] [--comment TEXT] [--fail-fast] "
             "[--hosts LIST]",
    .example = "batch tiles --seeds 0-19 --strategy greedy --strategy beam --param width=10,100",
    .options = join({kCaseSetOptions,
                     kSolverOptions,
                     kRunLabelOptions,
                     kConditionOptions,
                     kPoolOptions,
                     {kFailFastOption, kMetricOption, kDataOption}}),
    .run = batch_command,
});

}  // namespace
}  // namespace ahc::cli
