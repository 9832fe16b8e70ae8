// What a batch says at its end.
#pragma once

#include <string>

#include "batch/batch.hpp"

namespace ahc {

// The batch's runs, their leader against the run before them and against the best, and its worst cases.
std::string batch_report(const BatchOutcome& batch);

}  // namespace ahc
