// Scores for programs and spreadsheets: nothing rounded, grouped or left out. docs/formats.md lists the fields.
#pragma once

#include <cstddef>
#include <nlohmann/json_fwd.hpp>
#include <string>

#include "stats/scoreboard.hpp"

namespace ahc::cli {

std::string scores_as_json(const Scoreboard& board, std::size_t baseline);
std::string scores_as_csv(const Scoreboard& board, std::size_t baseline);

nlohmann::json case_as_json(const CaseResult& entry);

// A string without its quotes, and null as nothing.
std::string csv_text_of(const nlohmann::json& value);

// [low, high] in the metric's own direction, or null.
nlohmann::json interval_as_json(Metric metric, Objective objective, const std::optional<Interval>& gains);

}  // namespace ahc::cli
