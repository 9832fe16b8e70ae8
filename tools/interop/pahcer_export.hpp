// A run as pahcer would have written it, for pahcer itself and the viewers built on its files.
#pragma once

#include <filesystem>
#include <string>

#include "store/records.hpp"

namespace ahc {

// The text of a result file. Throws InputError for a negative score, which that format cannot hold.
std::string pahcer_result_json(const RunResults& results, const BestScores& bests);

// Writes FOLDER/json/result_TIME.json, and returns its path.
std::filesystem::path write_pahcer_result(const RunResults& results, const BestScores& bests,
                                          const std::filesystem::path& folder);

// FOLDER/best_scores.json, which knows a case only by its number.
void improve_pahcer_bests(const RunResults& results, const BestScores& bests, const std::filesystem::path& folder);

}  // namespace ahc
