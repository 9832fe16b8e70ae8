// Asks a solver for its strategies and parameters (AHC_LIST=1).
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/listing.hpp"
#include "support/process.hpp"

namespace ahc {

// The default strategy comes first. Empty for any other text than a listing.
std::vector<StrategyInfo> parse_listing(const std::string& printed);

// Empty if the solver does not know the question.
// It is asked through a worker, so a solver that ignores the setting and runs on cannot hang us.
std::vector<StrategyInfo> ask_for_listing(Command solver);

// The one of that name, or else the default. A solver with one strategy may give the name a meaning of its own.
// Precondition: the listing is not empty.
const StrategyInfo& listed_strategy(const std::vector<StrategyInfo>& listing, const std::optional<std::string>& name);

// Throws InputError for a key that the strategy does not declare, or a value out of its range.
void check_parameters_of(const StrategyInfo& strategy, const KeyValues& parameters);

}  // namespace ahc
