// What a batch and a duel say at their end.
#pragma once

#include "batch/duel.hpp"
#include "report/score_table.hpp"

namespace ahc {

// The batch's runs, their leader against the run before them and against the best, and its worst cases.
std::string batch_report(const BatchOutcome& batch, const DataColumns& data = {});

std::string batch_as_json(const BatchOutcome& batch);

// The batch of a solver that became best in a duel.
std::string default_batch_report(const BatchOutcome& batch, const DataColumns& data);

std::string duel_as_text(const DuelOutcome& duel);
nlohmann::json duel_as_json(const DuelOutcome& duel);

}  // namespace ahc
