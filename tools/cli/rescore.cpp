
#include <iostream>
#include <set>

#include "batch/rescoring.hpp"
#include "cli/parts/conditions.hpp"
#include "cli/parts/run_names.hpp"
#include "cli/parts/subcommand.hpp"
#include "support/format.hpp"

namespace ahc::cli {
namespace {

std::vector<Run> runs_to_rescore(const Workspace& workspace, const Store& store, Arguments& arguments) {
  if (!arguments.operands().empty()) return find_runs(workspace, store, arguments, arguments.take_all_operands());
  const std::string problem = find_run(workspace, store, arguments, "last").problem.name;
  std::vector<Run> runs = store.runs();
  std::erase_if(runs, [&](const Run& run) { return run.problem.name != problem || run.is_imported(); });
  if (runs.empty()) throw InputError("no run of " + problem + " has answers to score");
  return runs;
}

int rescore_runs(Arguments& arguments) {
  const Workspace workspace(arguments);
  Store store = workspace.open_store();
  std::set<RunId> reported;  // a run and its earlier rescorings all lead to the same one
  for (const Run& run : runs_to_rescore(workspace, store, arguments)) {
    if (run.is_imported()) throw InputError(quote(run.name) + " was imported, so it has no answers to score");
    const ChosenProblem problem = workspace.problem_with_only(run.problem.name, run.conditions.settings);
    if (const auto current = run_under_tools(store, run, problem.key)) {
      if (!reported.insert(current->id).second) continue;
      std::cout << fmt::format("{} has the present tools' scores{}\n", run.name,
                               current->id == run.id ? "" : " as " + current->name);
      continue;
    }
    const Run rescored = rescore(store, run, free_run_name(store, run.name + "-rescored"), problem.key, *problem.rules,
                                 choose_jobs(workspace, arguments));
    reported.insert(rescored.id);
    std::cout << fmt::format("Scored the {} answers of {} again, as {}\n", rescored.planned, run.name, rescored.name);
  }
  return kExitDone;
}

const Registration kRescore({
    .name = "rescore",
    .topic = Topic::kResults,
    .summary = "score stored answers again, as new runs, after the contest's tools have changed",
    .usage = "[RUN]...",
    .example = "rescore best",
    .options = {kJobsOption},
    .run = rescore_runs,
});

}  // namespace
}  // namespace ahc::cli
