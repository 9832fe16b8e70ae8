#include "debug/replay.hpp"

#include <boost/algorithm/string/trim.hpp>

#include "batch/single_case.hpp"
#include "batch/verdict.hpp"
#include "report/run_text.hpp"
#include "support/format.hpp"
#include "support/shell.hpp"
#include "workspace/formulas.hpp"

namespace ahc {
namespace {

// A shell command. `verb` is gdb's `run` or `set args`. Its --args would not do, since `run < FILE` replaces those.
std::string gdb_command(const Command& solver, const std::string& verb, const std::string& redirections) {
  std::string line = "cd " + shell_quote(solver.folder) + " && env";
  for (const auto& [name, value] : solver.environment) line += " " + name + "=" + shell_quote(value);
  const std::string start =
      fmt::format("{} {} {}", verb, shell_join({solver.words.begin() + 1, solver.words.end()}), redirections);
  return line + " " + shell_join({find_on_path("gdb").value_or("gdb"), "-q", "-ex", start, solver.words.front()});
}

// gdb keeps the terminal, and redirects the solver's streams itself. Returns what the solver printed.
std::string replay_under_gdb(Command solver, const fs::path& replies) {
  if (!find_on_path("gdb"))
    throw InputError("gdb is not on PATH. With another debugger, use this file as the solver's standard input: " +
                     replies.native());
  const ScratchFolder scratch;
  const fs::path output = scratch.path() / kRecordedOutput;
  write_file(output, "");
  solver.environment.insert(
      {{"ASAN_OPTIONS", "abort_on_error=1:detect_leaks=0"}, {"UBSAN_OPTIONS", "abort_on_error=1"}});
  const std::string redirections =
      fmt::format("< {} > {}", shell_quote(fs::absolute(replies).native()), shell_quote(output.native()));
  say("Set any breakpoints, then type: run");
  // NOLINTNEXTLINE(bugprone-command-processor): every word is quoted
  if (std::system(gdb_command(solver, "set args", redirections).c_str()) != 0) warn("gdb ended with an error");
  return read_file(output).content;
}

// With their numbers. Blank lines and comments get no reply, and are left out.
std::vector<std::pair<std::size_t, std::string>> spoken_lines(const std::string& output) {
  std::vector<std::pair<std::size_t, std::string>> lines;
  for (std::size_t number = 0; std::string & line : split_at(output, '\n')) {
    ++number;
    boost::trim_right(line);
    if (!line.empty() && !line.starts_with('#')) lines.emplace_back(number, std::move(line));
  }
  return lines;
}

// Going on past the recording's end is no difference: the recorded solver may have crashed.
std::optional<std::string> first_divergence(const std::string& recorded, const std::string& replayed) {
  const auto then = spoken_lines(recorded);
  const auto now = spoken_lines(replayed);
  const auto [expected, found] =
      std::ranges::mismatch(then, now, [](const auto& a, const auto& b) { return a.second == b.second; });
  if (expected == then.end()) return std::nullopt;
  return fmt::format("line {} of the recorded output is {}, but now the solver {}", expected->first,
                     quote(expected->second), found == now.end() ? "has ended" : "says " + quote(found->second));
}

}  // namespace

ReplayOutcome replay_recording(const Workspace& workspace, const ReplayRequest& request) {
  const ChosenProblem problem = workspace.problem(request.solving.problem);
  const Text replies = read_file(request.recording / kRecordedReplies);
  const Text recorded = read_file(request.recording / kRecordedOutput);
  if (request.solving.conditions.front().speed > kUnscaled) throw UsageError("ahc replay takes no --speed");
  SolvingRequest unscaled = request.solving;  // the probe of its clock would need the tester's input
  unscaled.conditions.front().speed = kUnscaled;
  const SolverOnView solver(workspace, problem, unscaled, replies, problem.rules->features_in_replies(replies),
                            request.is_debugging || request.is_under_gdb);
  Job job = solver.job();
  job.tester.clear();
  const CoreLease core(Turn::kFirst, [&] { return !request.is_under_gdb; });
  const Attempt attempt = request.is_under_gdb ? Attempt{{}, replay_under_gdb(job.solver, replies.name)}
                                               : Worker().attempt(job, replies.content);
  return {attempt.answer, solver_failure(attempt, job.limits), first_divergence(recorded.content, attempt.answer)};
}

std::string debugger_command(const Workspace& workspace, const Store& store, const Run& run, const CaseResult& entry) {
  const fs::path folder = workspace.work_folder() / "debug";
  fs::remove_all(folder);
  FrozenSolver solver = store.solver_of(run);
  solver.spec.variables_of_case =
      formula_values(formulas_of(solver.spec), store.features(entry.input.id, {}), entry.input.description());
  const FileTree tree{workspace.root(), folder / "solver"};
  lay_out_copy(*solver.snapshot, tree);
  write_file(folder / "input.txt", store.input(entry.input.id));
  const std::string input = shell_quote((folder / "input.txt").native());

  const ChosenProblem problem = workspace.problem_with_only(run.problem.name, run.conditions.settings);
  const Job job = solver_job(command_in_copy(solver, tree), solver.spec, run.conditions, *problem.rules);
  if (job.tester.empty()) return gdb_command(job.solver, "run", "< " + input);
  // An interactive solver reads the tester's replies and not the input, so those are recorded first.
  return fmt::format("ahc run {0} {1} --input {2} --record {3}; ahc replay {0} {3} {1} --gdb",
                     shell_quote(run.problem.name), fmt::format("--run {} {}", run.id, conditions_text(run.conditions)),
                     input, shell_quote(folder.native()));
}

}  // namespace ahc
