// What a study has found. The terminal and the page show the same text, made from the study's file.
#pragma once

#include "support/table.hpp"
#include "tune/stored_study.hpp"

namespace ahc {

// It ends with the commands to run next.
std::string study_as_text(const StoredStudy& study, bool is_running = false);
nlohmann::json study_as_json(const StoredStudy& study);

// That text, a plot for each parameter, and the trials as a table and a plot.
nlohmann::json study_page(const StoredStudy& study, bool is_running);

// The gain over the defaults in the final check, with its verdict.
TableCell checked_gain(const StoredStudy& study);

}  // namespace ahc
