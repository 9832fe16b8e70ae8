#include "batch/resume_check.hpp"

#include <thread>

#include "batch/request.hpp"
#include "snapshot/private_copy.hpp"
#include "support/cores.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/results_folder.hpp"
#include "support/terminal.hpp"
#include "workspace/formulas.hpp"
#include "workspace/solver_job.hpp"

namespace ahc {

void keep_solver_as_it_was(const Workspace& workspace, const Store& store, const Problem& problem, const Run& run,
                           Entrant& entrant) {
  FrozenSolver solver = entrant.solver;
  if (solver.spec.is_built_in || run.conditions.environment.empty()) return;
  const auto changed = filtered(saved_data_files(*solver.snapshot), [&](const StoredFile* file) {
    // A copy has only a link to an environment, so nothing in one may be replaced there.
    return !solver.spec.runs_in_private_copy && !is_in_environment(file->path, workspace.root()) &&
           content_if_readable(workspace.root() / file->path) != file->content;
  });
  if (changed.empty() && run.conditions.environment == hash_of_environment()) return;
  const std::vector<CaseResult> finished = store.results(run).cases;
  const auto sample = first_where(finished, [&](const CaseResult& entry) {
    return entry.result.verdict == Verdict::kAccepted && entry.result.host.empty() &&
           store.has_outputs(run.id, entry.position);
  });
  if (!sample) {
    entrant.solver.spec.runs_in_private_copy |= !changed.empty() && !finished.empty();
    return;
  }
  const CaseRef& input = sample->input;
  solver.spec.variables_of_case =
      formula_values(formulas_of(solver.spec), store.features(input.id, problem.feature_reader()), input.description());

  const auto answer_with = [&](const std::vector<const StoredFile*>& todays_files) {
    const WorkFolder scratch(workspace.work_folder());
    const FileTree tree{workspace.root(), scratch.path() / "copy"};
    lay_out_copy(*solver.snapshot, tree, /*links_all=*/true);
    for (const StoredFile* file : todays_files) {
      fs::remove(tree.place_of(file->path));
      if (const auto content = content_if_readable(workspace.root() / file->path))
        write_file(tree.place_of(file->path), *content);
    }
    const CoreLease core(Turn::kFirst);
    const Job job = solver_job(command_in_copy(solver, tree), solver.spec, run.conditions, problem);
    return Worker().attempt(job, store.input(input.id)).answer;
  };
  const std::string stored = store.outputs(run, sample->position).answer;
  const auto next_second = std::chrono::steady_clock::now() + std::chrono::seconds(1);
  const std::string todays = answer_with(changed);
  if (todays == stored) {
    if (!changed.empty()) {
      say(fmt::format(
          "Changed since {} began: {}. Its answer to {} is still the same, so it goes on with today's data.", run.name,
          short_list_of(mapped(changed, &StoredFile::path)), input.description()));
    }
    return;
  }
  entrant.solver.spec.runs_in_private_copy |= !changed.empty();
  std::this_thread::sleep_until(next_second);  // a solver that is seeded with time(0) repeats itself until then
  // No answer is the fault of the copy, and two different ones are chance.
  if (todays.empty() || answer_with({}) != todays) return;
  throw InputError(
      fmt::format("{} now gives another answer to {}. If the solver reads a variable of your shell, set it as it was. "
                  "Or start again with ahc batch --run {}",
                  quote(run.name), input.description(), run.id));
}

}  // namespace ahc
