// What a finished bundle leaves behind: its file, and a mark on its run.

#include "bundle/submission.hpp"
#include "snapshot/private_copy.hpp"

namespace ahc::bundle {

void refuse_source_as_target(const Workspace& workspace, const Submission& submission, const fs::path& file) {
  OwnFiles own = workspace.own_files();
  std::set<fs::path> sources = submission.bundle.files;
  const auto add = [&](const fs::path& path) { sources.insert(fs::weakly_canonical(workspace.root() / path)); };
  if (submission.solver) {
    const Snapshot& snapshot = *submission.solver->snapshot;
    std::ranges::for_each(snapshot.recipe().compiled, add);
    for (const StoredFile& stored : snapshot.files()) {
      const bool is_earlier_bundle = stored.role == FileRole::kModule && own.is_ours(workspace.root() / stored.path);
      if (stored.is_used_by_solver() && !is_earlier_bundle) add(stored.path);
    }
  }
  if (submission.restored) {
    const FileTree tree{workspace.root(), submission.sources.root};
    for (const fs::path& source : submission.bundle.files) add(tree.origin_of(source));
  }
  for (const auto& [name, config] : workspace.config().problems) {
    if (config.main) add(*config.main);
  }
  if (std::error_code is_pipe; sources.contains(fs::weakly_canonical(fs::absolute(file), is_pipe))) {
    throw InputError({file.native()}, "this is one of the solver's source files. Give another name with --out");
  }
}

void mark_bundled_run(const Workspace& workspace, const Submission& submission) {
  if (!submission.solver) return;
  Store store = workspace.open_store();
  const SolverSpec& bundled = submission.choice;
  const auto is_its_run = [&](const Run& run) {
    if (run.solver.strategy != bundled.strategy || run.solver.parameters != bundled.parameters) return false;
    if (submission.run) return run.id == submission.run->id;
    return run.problem.name == submission.problem.key.name && run.solver.command == bundled.command &&
           !run.conditions.has_fresh_seeds && store.has_files_of(run, *submission.solver->snapshot);
  };
  const std::vector<Run> runs = store.runs();
  if (const auto run = std::find_if(runs.rbegin(), runs.rend(), is_its_run); run != runs.rend())
    store.mark_as_bundled(run->id);
}

}  // namespace ahc::bundle
