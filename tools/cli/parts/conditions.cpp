#include "cli/parts/conditions.hpp"

#include "support/cores.hpp"

namespace ahc::cli {

Conditions choose_conditions(const Workspace& workspace, const ChosenProblem& problem, const Arguments& arguments) {
  constexpr std::int64_t kJudgesMemoryMib = 1024;
  // Under a count of work, results should not depend on the machine's speed, and the limit is only there for hangs.
  constexpr double kLeewayForWork = 10;
  Conditions conditions{.work = arguments.integer<std::int64_t>("work"),
                        .rng_seed = arguments.integer<std::uint64_t>("rng-seed"),
                        .settings = problem.settings,
                        .jobs = choose_jobs(workspace, arguments)};
  const double judges_seconds = problem.config.time_limit.value_or(problem.rules->time_limit());
  conditions.limits = {
      arguments.positive_real("time-limit").value_or(judges_seconds * (conditions.work ? kLeewayForWork : 1)),
      arguments.integer<std::int64_t>("memory-limit", 1, kLargestMemoryLimitMib)
          .value_or(problem.config.memory_limit.value_or(kJudgesMemoryMib))};
  return conditions;
}

int choose_jobs(const Workspace& workspace, const Arguments& arguments) {
  return arguments.integer(kJobsOption.name, 1, kMostJobs).value_or(workspace.config().jobs.value_or(usable_cores()));
}

std::vector<Entrant> entrants_of(const std::vector<FrozenSolver>& solvers, const Conditions& conditions) {
  std::vector<Entrant> entrants;
  entrants.reserve(solvers.size());
  for (const FrozenSolver& solver : solvers) entrants.push_back({solver, conditions});
  return entrants;
}

}  // namespace ahc::cli
