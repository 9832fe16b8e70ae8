// What a batch, a duel and a study say at their end.
#pragma once

#include "batch/duel.hpp"
#include "report/score_table.hpp"
#include "tune/tuning.hpp"

namespace ahc {

// The batch's runs, their leader against the run before them and against the best, and its worst cases.
std::string batch_report(const BatchOutcome& batch, const DataColumns& data = {});

std::string batch_as_json(const BatchOutcome& batch);

// The batch of a solver that became best in a duel.
std::string default_batch_report(const BatchOutcome& batch, const DataColumns& data);

std::string duel_as_text(const DuelOutcome& duel);
nlohmann::json duel_as_json(const DuelOutcome& duel);

std::string trial_line(const Tuning& tuning, const Trial& trial);

// It ends with the commands that use the best trial, which repeat `request`.
std::string tuning_as_text(const Tuning& tuning, const SolvingRequest& request);
nlohmann::json tuning_as_json(const Tuning& tuning);

}  // namespace ahc
