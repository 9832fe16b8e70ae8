// What `ahc duel` says at its end.
#pragma once

#include <string>

#include "batch/duel.hpp"

namespace ahc {

std::string duel_as_text(const DuelOutcome& duel);
std::string duel_as_json(const DuelOutcome& duel);

}  // namespace ahc
