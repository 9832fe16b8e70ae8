#include <iostream>

#include "cli/options.hpp"
#include "report/run_list.hpp"
#include "report/score_table.hpp"

namespace ahc::cli {
namespace {

int runs_command(Arguments& arguments) {
  arguments.expect_no_more_operands();
  const TableFormat format = kTableFormatNames.parse(arguments.text("format").value_or("table"));
  const Store store = open_workspace(arguments).open_store();
  if (arguments.has("names")) {
    for (const Run& run : store.runs_and_tables_of_bests()) std::cout << printable(run.name) << '\n';
    return kExitDone;
  }
  const Table table = run_list(store);
  if (table.rows.empty() && format == TableFormat::kTable) {
    say("This workspace has no runs yet; make one with ahc batch.");
  } else {
    std::cout << render(table, format);
  }
  return kExitDone;
}

const Registration kRuns({
    .name = "runs",
    .topic = Topic::kResults,
    .summary = "list the runs",
    .usage = "[--format table|md|csv|json] [--names]",
    .example = "runs",
    .options = {{"format", "FORMAT", "table, md, csv or json"}, {"names", "", "print only the names, one a line"}},
    .run = runs_command,
});

}  // namespace
}  // namespace ahc::cli
