// Tables whose rows are cases, or groups of cases.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "stats/selection.hpp"
#include "support/table.hpp"

namespace ahc {

Table case_table(const RunResults& results);

// Each run against the baseline. The largest gains come first and the largest losses last.
Table per_case_table(const Scoreboard& board, std::size_t baseline);

// A row for each run in each group, best first, with its verdict there. `name` is what they are grouped by.
Table group_table(const std::vector<CaseGroup>& groups, const std::string& name, std::size_t baseline, Metric metric);

}  // namespace ahc
