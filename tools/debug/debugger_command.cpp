#include "debug/debugger_command.hpp"

#include "report/run_text.hpp"
#include "snapshot/private_copy.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/shell.hpp"
#include "workspace/solver_job.hpp"

namespace ahc {
namespace {

// An interactive solver reads the tester's replies and not the input, so those are recorded first.
std::string replay_command(const Run& run, const fs::path& folder) {
  const std::string common = fmt::format("--run {} {}", run.id, conditions_text(run.conditions));
  return fmt::format("ahc run {0} {1} --input {2} --record {3}; ahc replay {0} {3} {1} --gdb",
                     shell_quote(run.problem.name), common, shell_quote((folder / "input.txt").native()),
                     shell_quote(folder.native()));
}

}  // namespace

std::string debugger_command(const Workspace& workspace, const Store& store, const Run& run, const CaseResult& entry) {
  const fs::path folder = workspace.folder_for(Scratch::kCaseToDebug);
  fs::remove_all(folder);
  const FrozenSolver solver = store.solver_of(run);
  const FileTree tree{workspace.root(), folder / "solver"};
  if (solver.spec.is_built_in) {
    tree.write(solver.snapshot->files(), &StoredFile::is_used_by_solver);
  } else {
    lay_out_copy(*solver.snapshot, tree);
  }
  write_file(folder / "input.txt", store.input(entry.input.id));

  const ChosenProblem problem = workspace.problem_with_only(run.problem.name, run.conditions.settings);
  const Job job = solver_job(command_in_copy(solver, tree), solver.spec, run.conditions, *problem.rules);
  if (!job.tester.empty()) return replay_command(run, folder);
  std::string line = "cd " + shell_quote(job.solver.folder) + " &&";
  for (const auto& [name, value] : job.solver.environment) line += " " + name + "=" + shell_quote(value);
  // `run ARGUMENTS` and not --args, whose arguments a `run < FILE` would replace.
  const std::vector<std::string>& words = job.solver.words;
  const std::string start = fmt::format("run {} < {}", shell_join({words.begin() + 1, words.end()}),
                                        shell_quote((folder / "input.txt").native()));
  const std::string gdb = job.solver.environment.contains("PATH") ? find_on_path("gdb").value_or("gdb") : "gdb";
  return line + " " + shell_join({gdb, "-q", "-ex", start, words.front()});
}

}  // namespace ahc
