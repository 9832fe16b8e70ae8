// A run as pahcer would have written it, for pahcer itself and the viewers built on its files.
#pragma once

#include "store/own_files.hpp"
#include "store/records.hpp"

namespace ahc {

// The text of a result file. Throws InputError for a negative score, which that format cannot hold.
std::string pahcer_result_json(const RunResults& results, const BestScores& bests);

// Writes FOLDER/json/result_TIME.json, and improves FOLDER/best_scores.json, which knows a case only by its number.
// So that is left alone if the run's settings are not the `usual_settings` of its problem.
void write_pahcer_files(const RunResults& results, const BestScores& bests, const KeyValues& usual_settings,
                        const std::filesystem::path& folder, OwnFiles own);

}  // namespace ahc
