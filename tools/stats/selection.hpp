// Takes runs from the database to a Scoreboard: all their cases, those that a filter keeps, or group by group.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "stats/filter.hpp"
#include "stats/scoreboard.hpp"
#include "store/store.hpp"

namespace ahc {

// Throws InputError if the runs are not of one problem with the same tools.
Scoreboard load_scoreboard(const Store& store, const std::vector<Run>& runs, Metric metric, const Filter& filter = {});

struct CaseGroup {
  std::string label;  // 30, 10..19, or a word
  Scoreboard board;
};

// One group for each value of `name`. More than `most_bins` numbers are put in bins of about equal size.
std::vector<CaseGroup> group_cases(const Store& store, const Scoreboard& board, const std::string& name,
                                   std::size_t most_bins);

}  // namespace ahc
