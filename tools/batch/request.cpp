#include "batch/request.hpp"

#include "support/cores.hpp"

namespace ahc {

Conditions choose_conditions(const Workspace& workspace, const ChosenProblem& problem,
                             const ConditionsRequest& request) {
  // Under a count of work, results should not depend on the machine's speed, and the limit is only there for hangs.
  constexpr double kLeewayForWork = 10;
  const Limits judges = problem.judges_limits();
  return {.limits = {request.time_limit.value_or(judges.seconds * (request.work ? kLeewayForWork : 1)),
                     request.memory_limit_mib.value_or(judges.memory_mib)},
          .work = request.work,
          .rng_seed = request.rng_seed,
          .settings = problem.settings,
          .jobs = choose_jobs(workspace, request.jobs)};
}

int choose_jobs(const Workspace& workspace, std::optional<int> requested) {
  return requested.value_or(workspace.config().jobs.value_or(usable_cores()));
}

std::vector<Entrant> prepare_entrants(const Workspace& workspace, const ChosenProblem& problem,
                                      const SolvingRequest& request) {
  const Conditions conditions = choose_conditions(workspace, problem, request.conditions);
  std::vector<Entrant> entrants;
  for (const ReadySolver& solver : prepare_solvers(workspace, problem, request.solvers, SolverUse::kRuns)) {
    entrants.push_back({solver.frozen, conditions});
  }
  return entrants;
}

}  // namespace ahc
