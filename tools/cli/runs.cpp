#include <iostream>

#include "cli/options.hpp"
#include "report/run_list.hpp"
#include "stats/cautions.hpp"

namespace ahc::cli {
namespace {

int runs_command(Arguments& arguments) {
  arguments.expect_no_more_operands();
  const TableFormat format = parse_format(arguments);
  const std::optional<std::size_t> count = parse_recent(arguments, format);
  const DataColumns data = parse_data_columns(arguments);
  if (!data.empty() && format != TableFormat::kTable)
    throw UsageError("--data can only be used with --format table. For other formats, use ahc compare --data");
  const Workspace workspace = open_workspace(arguments);
  const Store store = workspace.open_store();
  if (arguments.has("names")) {
    for (const Run& run : store.runs_and_tables_of_bests()) std::cout << printable(run.name) << '\n';
    return kExitDone;
  }
  const std::size_t most = count.value_or(std::numeric_limits<std::size_t>::max());
  if (format == TableFormat::kTable && (count || !data.empty()) && !store.runs().empty()) {
    std::cout << leaderboard(workspace, store, most, data);
  } else if (const Table table = run_list(store, most); table.rows.empty() && format == TableFormat::kTable) {
    say("This workspace has no runs yet. To make one, run ahc batch.");
  } else {
    print_table(std::cout, table, format);
  }
  if (const auto caution = size_caution(store)) warn(*caution);
  return kExitDone;
}

const Registration kRuns({
    .name = "runs",
    .topic = Topic::kDaily,
    .summary = "list the latest runs, and compare each with the best run",
    .usage = "[-n N | --all] [--format table|md|csv|json] [--names]",
    .example = "runs -n 20",
    .options =
        join({kRecentOptions,
              {kDataOption, kMetricOption, kFormatOption, {"names", "", "print only the names, one on each line"}}}),
    .run = runs_command,
});

}  // namespace
}  // namespace ahc::cli
