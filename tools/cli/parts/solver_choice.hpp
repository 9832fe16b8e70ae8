// From the command line's SOLVER groups to frozen solvers, built and checked.
#pragma once

#include <cstdint>
#include <vector>

#include "cli/parts/solver_requests.hpp"
#include "cli/parts/workspace.hpp"
#include "core/listing.hpp"

namespace ahc::cli {

// Saving the sources takes some milliseconds, and is of no use without a run.
enum class Sources : std::uint8_t { kSave, kSkip };

// Builds the problem's solver first. If that lists its strategies and parameters, they are checked here, so that a slip
// is one message and not a batch of failures.
std::vector<FrozenSolver> choose_solvers(const Workspace& workspace, const ChosenProblem& problem,
                                         const Arguments& arguments, Sources sources);

// For a command that makes no run. `advice` is for a user who gave several.
FrozenSolver choose_one_solver(const Workspace& workspace, const ChosenProblem& problem, const Arguments& arguments,
                               const char* advice = "ahc batch takes several");

// What the problem's own solver says of itself; empty if it does not list its strategies. Precondition: it is built.
std::vector<StrategyInfo> listing_of_own_solver(const Workspace& workspace, const ChosenProblem& problem);

}  // namespace ahc::cli
