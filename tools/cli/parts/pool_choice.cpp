#include "cli/parts/pool_choice.hpp"

#include "batch/local_pool.hpp"
#include "cli/parts/conditions.hpp"
#include "hosts/host_pool.hpp"

namespace ahc::cli {

std::unique_ptr<Pool> choose_pool(const Workspace& workspace, const ChosenProblem& problem, const Arguments& arguments,
                                  int jobs, const Rehearsal& rehearsal) {
  const auto hosts = arguments.text("hosts");
  if (!hosts || rehearsal.entrants.empty()) {
    return std::make_unique<LocalPool>(*problem.rules, workspace.root(), workspace.work_folder(), jobs);
  }
  const FleetRequest request{.logins = read_logins(*hosts),
                             .jobs = arguments.has(kJobsOption.name) ? std::optional(jobs) : std::nullopt,
                             .local_jobs = jobs,
                             .entrants = rehearsal.entrants,
                             .sample_input = rehearsal.input};
  require_dispatch_programs();
  return std::make_unique<HostPool>(*problem.rules, workspace.root(), workspace.work_folder(), request);
}

}  // namespace ahc::cli
