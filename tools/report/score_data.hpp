// Scores for programs and spreadsheets: nothing rounded, grouped or left out. docs/formats.md lists the fields.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "stats/scoreboard.hpp"
#include "store/store.hpp"

namespace ahc {

std::string scores_as_json(const Scoreboard& board, std::size_t baseline);
// With a column for the mean of each reported value in `data`.
std::string scores_as_csv(const Scoreboard& board, std::size_t baseline, const std::vector<std::string>& data);

std::string cases_as_json_lines(const Store& store, const RunResults& results, const FeatureReader& features);
std::string cases_as_csv(const Store& store, const RunResults& results, const FeatureReader& features);

}  // namespace ahc
