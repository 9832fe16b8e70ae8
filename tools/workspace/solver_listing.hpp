// Asks a solver for its strategies and parameters (AHC_LIST=1).
#pragma once

#include <string>
#include <vector>

#include "host/strategy_table.hpp"
#include "support/process.hpp"

namespace ahc {

struct Listing {
  std::vector<StrategyInfo> strategies{};  // the default comes first; none if the solver does not list itself
  bool is_strict = false;                  // it refuses any other name, also if it has only one strategy
};

// Empty for any other text than a listing.
Listing parse_listing(const std::string& printed);

// Once for each key that one of them declares more than once.
void warn_of_repeated_keys(const std::vector<Parameters>& of_strategies);

// It is asked through a worker, so a solver that ignores the setting and runs on cannot hang us.
Listing ask_for_listing(Command solver);

}  // namespace ahc
