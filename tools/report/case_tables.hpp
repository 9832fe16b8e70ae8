// Tables by case, and by group of cases. What they are made from must outlive them.
#pragma once

#include <cstddef>
#include <iosfwd>
#include <vector>

#include "report/score_table.hpp"
#include "stats/scoreboard.hpp"
#include "stats/selection.hpp"
#include "store/store.hpp"
#include "support/table.hpp"

namespace ahc {

Table case_table(const std::vector<CaseResult>& cases, const Yardstick& yardstick);

// Each run against the baseline. The largest gains come first and the largest losses last.
Table per_case_table(const Store& store, const Scoreboard& board, std::size_t baseline);

// `--by`: a row for each run in each group, best first, with its verdict there.
// With two axes, people get a grid for each run instead: the baseline's means, and the others' differences.
void print_groups(std::ostream& out, const CaseGroups& groups, std::size_t baseline, const DataColumns& data,
                  TableFormat format);

}  // namespace ahc
