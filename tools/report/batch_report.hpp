// What a batch and a duel say at their end.
#pragma once

#include <string>

#include "batch/batch.hpp"
#include "batch/duel.hpp"

namespace ahc {

// The batch's runs, their leader against the run before them and against the best, and its worst cases.
std::string batch_report(const BatchOutcome& batch);

std::string duel_as_text(const DuelOutcome& duel);
std::string duel_as_json(const DuelOutcome& duel);

}  // namespace ahc
