#include "report/run_list.hpp"

#include "report/run_text.hpp"
#include "stats/number_text.hpp"
#include "stats/scoreboard.hpp"
#include "support/format.hpp"

namespace ahc {

Table run_list(const Store& store) {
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
  for (const Run& run : store.runs_and_tables_of_bests()) {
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
  return table;
}

}  // namespace ahc
