// The tables of `--by`.
#pragma once

#include <cstddef>
#include <iosfwd>

#include "report/score_table.hpp"
#include "stats/selection.hpp"

namespace ahc {

// A row for each run in each group, best first, with its verdict there.
// With two axes, people get a grid for each run instead: the baseline's means, and the others' differences.
void print_groups(std::ostream& out, const CaseGroups& groups, std::size_t baseline, const DataColumns& data,
                  TableFormat format);

}  // namespace ahc
