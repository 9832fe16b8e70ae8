#include "batch/request.hpp"

#include "support/cores.hpp"
#include "support/format.hpp"
#include "support/terminal.hpp"

namespace ahc {

Conditions choose_conditions(const Workspace& workspace, const ChosenProblem& problem,
                             const ConditionsRequest& request) {
  // Under a count of work, results should not depend on the machine's speed, and the limit is only there for hangs.
  constexpr double kLeewayForWork = 10;
  if (!request.time_limit) warn_of_long_time_limit("time_limit in ahc.toml", problem.config.time_limit);
  const Limits judges = problem.judges_limits();
  return {.limits = {request.time_limit.value_or(judges.seconds * (request.work ? kLeewayForWork : 1)),
                     request.memory_limit_mib.value_or(judges.memory_mib),
                     request.time_allowance.value_or(problem.config.time_allowance.value_or(0))},
          .work = request.work,
          .rng_seed = request.rng_seed,
          .settings = problem.settings,
          .jobs = choose_jobs(workspace, request.jobs)};
}

void warn_of_long_time_limit(std::string_view origin, std::optional<double> seconds) {
  constexpr double kLikelyMilliseconds = 500;
  if (seconds.value_or(0) < kLikelyMilliseconds) return;
  warn(fmt::format("{0} is in seconds, so {1} is {2:.0f} minutes. For {1} ms, write {3}", origin, *seconds,
                   *seconds / 60, *seconds / 1e3));
}

int choose_jobs(const Workspace& workspace, std::optional<int> requested) {
  return requested.value_or(workspace.config().jobs.value_or(physical_cores()));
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
