#include "cli/parts/batch_session.hpp"
#include "cli/parts/conditions.hpp"
#include "cli/parts/pool_choice.hpp"
#include "cli/parts/run_names.hpp"
#include "cli/parts/subcommand.hpp"

namespace ahc::cli {
namespace {

Rehearsal rehearsal_of(const Store& store, const Lineup& lineup) {
  for (const Run& run : lineup.runs) {
    const std::vector<Slot> unfinished = store.unfinished(run.id);
    if (!unfinished.empty()) return {lineup.entrants, store.input(unfinished.front().input.id)};
  }
  return {};
}

int resume_runs(Arguments& arguments) {
  const Workspace workspace(arguments);
  Store store = workspace.open_store();
  if (arguments.operands().empty()) throw UsageError("RUN is missing");
  Lineup lineup{{}, find_runs(workspace, store, arguments, arguments.take_all_operands())};
  const Run& first = lineup.runs.front();
  const ChosenProblem problem = workspace.problem_of(first);
  for (const Run& run : lineup.runs) {
    if (run.is_imported()) throw InputError(quote(run.name) + " was imported, so it has no solver to run");
    if (run.problem != first.problem || run.conditions.settings != first.conditions.settings) {
      throw InputError(quote(run.name) + " and " + quote(first.name) +
                       " differ in their problem; resume them one by one");
    }
    lineup.entrants.push_back({store.solver_of(run), run.conditions});
  }
  // As many at once as before, since that changes time-limited scores.
  const int jobs = arguments.has(kJobsOption.name) ? choose_jobs(workspace, arguments) : first.conditions.jobs;
  const std::unique_ptr<Pool> pool = choose_pool(workspace, problem, arguments, jobs, rehearsal_of(store, lineup));
  return finish_runs(workspace, store, problem, *pool, lineup, arguments);
}

const Registration kResume({
    .name = "resume",
    .topic = Topic::kResults,
    .summary = "finish an interrupted run with its frozen solver",
    .usage = "RUN... [--hosts LIST]",
    .example = "resume last",
    .options = join({{{"jobs", "N", "cases at once (default: as when the run began)"}, kFailFastOption, kMetricOption},
                     kPoolOptions}),
    .run = resume_runs,
});

}  // namespace
}  // namespace ahc::cli
