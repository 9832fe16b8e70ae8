// Tables whose rows are cases. What they are made from must outlive them.
#pragma once

#include <cstddef>
#include <vector>

#include "stats/scoreboard.hpp"
#include "store/store.hpp"
#include "support/table.hpp"

namespace ahc {

Table case_table(const std::vector<CaseResult>& cases, const Yardstick& yardstick);

// Each run against the baseline. The largest gains come first and the largest losses last.
Table per_case_table(const Store& store, const Scoreboard& board, std::size_t baseline);

}  // namespace ahc
