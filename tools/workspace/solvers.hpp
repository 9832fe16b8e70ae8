// From requests to frozen solvers: builds them, asks for their listings, and has solver_choice.hpp decide.
#pragma once

#include "workspace/solver_choice.hpp"
#include "workspace/workspace.hpp"

namespace ahc {

enum class SolverUse : std::uint8_t {
  kRuns,
  kOneCase,
  kDebugging,  // one case, with the debug build
  kTuning,     // any program is asked for its parameters
};

struct ReadySolver {
  FrozenSolver frozen;
  std::optional<Parameters> declared;  // by its strategy, if the solver lists that
};

// Only kRuns takes several.
std::vector<ReadySolver> prepare_solvers(const Workspace& workspace, const ChosenProblem& problem,
                                         const std::vector<SolverRequest>& requests, SolverUse use);

// Built and frozen, with no strategy or parameters yet.
FrozenSolver own_solver(const Workspace& workspace, const ChosenProblem& problem);

// Builds the problem's own solver. Throws InputError if it does not list itself.
std::vector<StrategyInfo> strategies_of_own_solver(const Workspace& workspace, const ProblemRequest& request);

Listing listing_of(const Workspace& workspace, const ChosenProblem& problem, const FrozenSolver& solver);

// Throws InputError for an imported run.
FrozenSolver solver_to_run_again(const Store& store, const Run& run);

// Throws InputError if the run has none.
FrozenSolver solver_with_sources(const Store& store, const Run& run);

}  // namespace ahc
