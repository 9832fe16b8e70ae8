#include "debug/replay.hpp"

#include <cstdlib>

#include "batch/single_case.hpp"
#include "batch/verdict.hpp"
#include "debug/divergence.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/shell.hpp"
#include "support/terminal.hpp"

namespace ahc {
namespace {

// gdb keeps the terminal, and redirects the solver's streams itself. Returns what the solver printed.
std::string replay_under_gdb(const Command& solver, const fs::path& replies) {
  if (!find_on_path("gdb"))
    throw InputError("gdb is not on PATH. With another debugger, use this file as the solver's standard input: " +
                     replies.native());
  const ScratchFolder scratch;
  const fs::path output = scratch.path() / kRecordedOutput;
  write_file(output, "");
  const std::string set_arguments =
      fmt::format("set args {} < {} > {}", shell_join({solver.words.begin() + 1, solver.words.end()}),
                  shell_quote(fs::absolute(replies).native()), shell_quote(output.native()));
  std::vector<std::string> words{"env", "ASAN_OPTIONS=abort_on_error=1:detect_leaks=0",
                                 "UBSAN_OPTIONS=abort_on_error=1"};
  for (const auto& [name, value] : solver.environment) words.push_back(name + "=" + value);
  words.insert(words.end(), {"gdb", "--quiet", "--cd", solver.folder, "-ex", set_arguments, solver.words.front()});
  say("Set any breakpoints, then type: run");
  if (std::system(shell_join(words).c_str()) != 0) warn("gdb ended with an error");
  return read_file(output).content;
}

}  // namespace

ReplayOutcome replay_recording(const Workspace& workspace, const ReplayRequest& request) {
  ChosenProblem problem = workspace.problem(request.solving.problem);
  const Text replies = read_file(request.recording / kRecordedReplies);
  const Text recorded = read_file(request.recording / kRecordedOutput);
  const SolverOnView solver(workspace, problem, request.solving, request.debugging != Debugging::kNone);
  Job job = solver.job();
  job.tester.clear();
  const Attempt attempt = request.debugging == Debugging::kUnderGdb
                              ? Attempt{{}, replay_under_gdb(job.solver, replies.name)}
                              : Worker().attempt(job, replies.content);
  return {attempt.answer, solver_failure(attempt, job.limits), first_divergence(recorded.content, attempt.answer)};
}

}  // namespace ahc
