
#include <cstdlib>
#include <iostream>

#include "batch/divergence.hpp"
#include "batch/local_pool.hpp"
#include "batch/verdict.hpp"
#include "cli/parts/conditions.hpp"
#include "cli/parts/debug_solver.hpp"
#include "cli/parts/output.hpp"
#include "cli/parts/solver_choice.hpp"
#include "cli/parts/subcommand.hpp"
#include "support/format.hpp"
#include "support/shell.hpp"

namespace ahc::cli {
namespace {

// gdb keeps the terminal, and redirects the solver's streams itself. Returns what the solver printed.
std::string replay_under_gdb(const Command& solver, const fs::path& replies) {
  if (!find_on_path("gdb"))
    throw InputError("gdb is not on PATH; any debugger can feed the solver " + replies.native());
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

int replay_recording(Arguments& arguments) {
  const Workspace workspace(arguments);
  ChosenProblem problem = workspace.problem(arguments.take_optional_operand(1), arguments.assignments("set"));
  const fs::path folder = arguments.take_operand("DIR");
  arguments.expect_no_more_operands();
  const Text replies = read_file(folder / kRecordedReplies);
  const Text recorded = read_file(folder / kRecordedOutput);
  const bool is_debugging = arguments.has(kDebugOption.name) || arguments.has("gdb");
  if (is_debugging) use_debug_solver(workspace, problem, arguments);

  LocalPool pool(*problem.rules, workspace.root(), workspace.work_folder(), 1);
  Job job = pool.job_for(
      {choose_one_solver(workspace, problem, arguments), choose_conditions(workspace, problem, arguments)});
  job.tester.clear();
  job.echo_errors = true;
  if (is_debugging) prepare_for_debugging(job);
  const Attempt attempt = arguments.has("gdb") ? Attempt{{}, replay_under_gdb(job.solver, replies.name)}
                                               : Worker().attempt(job, replies.content);
  print_verbatim(attempt.answer);

  const std::optional<Result> failure = solver_failure(attempt, job.limits);
  if (failure) say(kVerdictNames[failure->verdict] + ": " + failure->message);
  const auto divergence = first_divergence(recorded.content, attempt.answer);
  say(divergence ? "The replay diverged: " + *divergence +
                       ". The replies from there on answer other questions. A search "
                       "that goes by the clock repeats only under --work N"
                 : "The solver said all that it said in the recording");
  return failure || divergence ? kExitFailed : kExitDone;
}

const Registration kReplay({
    .name = "replay",
    .topic = Topic::kCases,
    .summary = "feed a solver the tester's replies that ahc run --record saved",
    .usage = "[PROBLEM] DIR [SOLVER] [--debug | --gdb]",
    .example = "replay recording --gdb",
    .options = join({{kDebugOption, {"gdb", "", "as --debug, and under gdb"}}, kSolverOptions, kLimitOptions}),
    .run = replay_recording,
});

}  // namespace
}  // namespace ahc::cli
