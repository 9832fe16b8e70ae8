// What `ahc tune` says of each trial, and of the study at its end.
#pragma once

#include <string>

#include "tune/tuning.hpp"

namespace ahc {

std::string trial_line(const Tuning& tuning, const Trial& trial);

// It ends with the commands that use the best trial, which repeat `request`.
std::string tuning_as_text(const Tuning& tuning, const SolvingRequest& request);
std::string tuning_as_json(const Tuning& tuning);

}  // namespace ahc
