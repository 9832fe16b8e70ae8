// Scores for programs and spreadsheets: nothing rounded, grouped or left out. docs/formats.md lists the fields.
#pragma once

#include <cstddef>
#include <string>

#include "stats/scoreboard.hpp"
#include "store/store.hpp"

namespace ahc {

std::string scores_as_json(const Scoreboard& board, std::size_t baseline);
std::string scores_as_csv(const Scoreboard& board, std::size_t baseline);

std::string cases_as_json_lines(const Store& store, const RunResults& results);
std::string cases_as_csv(const RunResults& results);

}  // namespace ahc
