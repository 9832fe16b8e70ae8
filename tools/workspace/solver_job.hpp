// How a solver is told its settings, and how it is asked for its strategies and parameters (AHC_LIST=1).
#pragma once

#include "host/strategy_table.hpp"
#include "problems/problem.hpp"
#include "store/records.hpp"

namespace ahc {

// The AHC_* settings: the only way in which any solver is told anything.
KeyValues solver_environment(const SolverSpec& solver, const Conditions& conditions, const Problem& problem);

// All of a job but its files.
Job solver_job(Command start, const SolverSpec& solver, const Conditions& conditions, const Problem& problem);

// Removes solver settings from this process's environment, where they would change runs without being recorded.
void forget_inherited_settings();

struct Listing {
  std::vector<StrategyInfo> strategies{};  // the default comes first; none if the solver does not list itself
};

// Empty for any other text than a listing.
Listing parse_listing(const std::string& printed);

// It is asked through a worker, so a solver that ignores the setting and runs on cannot hang us.
// Warns, once, of each key that a strategy declares more than once.
Listing ask_for_listing(Command solver);

}  // namespace ahc
