// A Scoreboard in words and tables.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "stats/scoreboard.hpp"
#include "support/table.hpp"

namespace ahc {

// The reported values whose means get a column.
using DataColumns = std::vector<std::string>;

// Throws InputError for a name that no run has reported.
void check_data_columns(const Scoreboard& board, const DataColumns& data);
TableCell data_cell(const RunSummary& row, const std::string& name);

// A row for each run, best first; in the second, but for the baseline. Without `data`, the first few are shown.
Table summary_table(const Scoreboard& board, const DataColumns& data = {});
Table difference_table(const Scoreboard& board, std::size_t baseline);

// A row for each run, best first, then each run against the baseline, then the cautions.
std::string score_report(const Scoreboard& board, std::size_t baseline, TableFormat format,
                         const DataColumns& data = {});

// A mean in the metric's own unit.
std::string worth_text(Metric metric, std::optional<double> worth);

// Only the best score shows as 100%.
TableCell relative_cell(std::optional<double> relative);

TableCell failures_cell(const RunSummary& row);
TableCell slowest_cell(const RunSummary& row);

// The score, or else the verdict.
TableCell result_cell(const CaseScore& entry);

}  // namespace ahc
