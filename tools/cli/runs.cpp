
#include <iostream>

#include "cli/parts/run_text.hpp"
#include "cli/parts/score_table.hpp"
#include "cli/parts/subcommand.hpp"
#include "cli/parts/workspace.hpp"
#include "stats/number_text.hpp"
#include "support/format.hpp"

namespace ahc::cli {
namespace {

int list_runs(Arguments& arguments) {
  arguments.expect_no_more_operands();
  const TableFormat format = kTableFormatNames.parse(arguments.text("format").value_or("table"));
  const Store store = Workspace(arguments).open_store();
  if (arguments.has("names")) {
    for (const Run& run : store.runs()) std::cout << printable(run.name) << '\n';
    return kExitDone;
  }
  constexpr auto kText = TableColumn::Kind::kText;
  Table table{{{"id"},
               {"name", kText},
               {"problem", kText, 2},
               {"created", TableColumn::Kind::kNumber, 3},
               {"cases"},
               {"mean"},
               {"failures"},
               {"solver", kText, 4},
               {"comment", kText, 1}}};
  for (const Run& run : store.runs()) {
    const RunSummary row = Scoreboard({store.results(run)}, {}, Metric::kAbsolute).summary(0);
    const bool is_whole = row.cases == run.planned;
    table.rows.push_back({std::to_string(run.id),
                          run.name,
                          run.problem.name,
                          created_text(run),
                          is_whole ? TableCell(std::to_string(row.cases))
                                   : TableCell(fmt::format("{}/{}", row.cases, run.planned), Tint::kWarning),
                          row.total ? exact_quotient(*row.total, row.counted, 2) : "-",
                          {std::to_string(row.failures), row.failures > 0 ? Tint::kBad : Tint::kNone},
                          solver_text(run),
                          run.comment});
  }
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
    .run = list_runs,
});

}  // namespace
}  // namespace ahc::cli
