
#include <iostream>

#include "cli/parts/case_choice.hpp"
#include "cli/parts/conditions.hpp"
#include "cli/parts/output.hpp"
#include "cli/parts/run_names.hpp"
#include "cli/parts/run_text.hpp"
#include "cli/parts/score_table.hpp"
#include "cli/parts/subcommand.hpp"
#include "snapshot/freezing.hpp"
#include "snapshot/solver_job.hpp"
#include "stats/selection.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/shell.hpp"

namespace ahc::cli {
namespace {

void print_particulars(const Run& run) {
  const auto line = [](std::string_view label, const std::string& text) {
    if (!text.empty()) std::cout << fmt::format("{:<9} {}\n", label, printable(text));
  };
  line("run", fmt::format("{} (id {}) of {}, {}", run.name, run.id, run.problem.name, created_text(run)));
  line("comment", run.comment);
  line("origin", run.origin);
  if (run.is_imported()) return;
  line("solver", solver_text(run));
  if (!run.solver.program.empty()) line("program", run.solver.program + ", hash " + run.solver.program_hash);
  line("limits", fmt::format("{} --jobs {}", conditions_text(run.conditions), run.conditions.jobs));
}

Table case_table(const RunResults& results) {
  constexpr auto kText = TableColumn::Kind::kText;
  constexpr auto kNumber = TableColumn::Kind::kNumber;
  Table table{
      {{"case"}, {"verdict", kText}, {"score"}, {"ms"}, {"CPU ms", kNumber, 2}, {"MiB", kNumber, 1}, {"notes", kText}}};
  for (const CaseResult& entry : results.cases) {
    const Result& result = entry.result;
    std::string notes = result.message;
    for (const auto& [name, value] : result.reported) notes += (notes.empty() ? "" : " ") + name + "=" + value;
    if (!result.host.empty()) notes += (notes.empty() ? "on " : " on ") + result.host;
    table.rows.push_back(
        {entry.input.label(),
         {kVerdictNames[result.verdict], result.verdict == Verdict::kAccepted ? Tint::kNone : Tint::kBad},
         result.score ? std::to_string(*result.score) : "-",
         fmt::format("{:.1f}", result.usage.wall_ms),
         fmt::format("{:.1f}", result.usage.cpu_ms),
         fmt::format("{:.1f}", static_cast<double>(result.usage.peak_kib) / 1024),
         notes});
  }
  return table;
}

// An interactive solver reads the tester's replies and not the input, so those are recorded first.
std::string replay_command(const Run& run, const fs::path& folder) {
  const std::string common = fmt::format("--run {} {}", run.id, conditions_text(run.conditions));
  return fmt::format("ahc run {0} {1} --input {2} --record {3}; ahc replay {0} {3} {1} --gdb",
                     shell_quote(run.problem.name), common, shell_quote((folder / "input.txt").native()),
                     shell_quote(folder.native()));
}

// Lays out the frozen solver and the input, and gives a command that stops in the debugger when the solver fails.
std::string debugger_command(const Workspace& workspace, const Store& store, const Run& run, const CaseResult& entry) {
  const fs::path folder = workspace.work_folder() / "debug";
  fs::remove_all(folder);
  const FrozenSolver solver = store.solver_of(run);
  const FrozenFolder frozen(workspace.root(), folder / "solver");
  frozen.write(solver);
  frozen.link_neighbours(solver);
  write_file(folder / "input.txt", store.input(entry.input.id));

  const ChosenProblem problem = workspace.problem_with_only(run.problem.name, run.conditions.settings);
  const Job job = solver_job(frozen.command_line(solver), frozen.working_folder(solver), run.solver, run.conditions,
                             *problem.rules);
  if (!job.tester.empty()) return replay_command(run, folder);
  std::string line = "cd " + shell_quote(job.solver.folder) + " &&";
  for (const auto& [name, value] : job.solver.environment) line += " " + name + "=" + shell_quote(value);
  // `run ARGUMENTS` and not --args, whose arguments a `run < FILE` would replace.
  const std::vector<std::string>& words = job.solver.words;
  const std::string start = fmt::format("run {} < {}", shell_join({words.begin() + 1, words.end()}),
                                        shell_quote((folder / "input.txt").native()));
  return line + " " + shell_join({"gdb", "-q", "-ex", start, words.front()});
}

void print_case(const Workspace& workspace, const Store& store, const Run& run, const Arguments& arguments) {
  const CaseResult entry = find_case(store, run, arguments);
  const Outputs outputs = store.outputs(run.id, entry.position);
  if (arguments.has("answer")) return print_verbatim(outputs.answer);
  if (arguments.has("input")) return print_verbatim(store.input(entry.input.id));
  const auto section = [](std::string_view title, const std::string& text) {
    if (text.empty()) return;
    std::cout << '\n'
              << tinted(title, Tint::kStrong, Stream::kOutput) << '\n'
              << printable(text, "\n\t") << (text.ends_with('\n') ? "" : "\n");
  };
  std::cout << printable(run.name + ", " + entry.input.description()) << '\n'
            << verdict_lines(entry.result, Stream::kOutput);
  section("Answer", outputs.answer);
  section("Standard error", outputs.errors);
  if (!run.is_imported()) section("To rerun it under a debugger", debugger_command(workspace, store, run, entry));
}

int show_run(Arguments& arguments) {
  const Workspace workspace(arguments);
  const Store store = workspace.open_store();
  const Run run = find_run(workspace, store, arguments, arguments.take_optional_operand().value_or("last"));
  arguments.expect_no_more_operands();
  arguments.expect_at_most_one_of({"answer", "input"});
  if (arguments.has("seed") || arguments.has("case") || arguments.has("answer") || arguments.has("input")) {
    print_case(workspace, store, run, arguments);
    return kExitDone;
  }
  const Scoreboard board =
      load_scoreboard(store, {run}, workspace.metric(arguments, run.problem.name), choose_filter(arguments));
  print_particulars(run);
  std::cout << '\n'
            << to_aligned_text(case_table(board.runs().front())) << '\n'
            << score_report(board, 0, TableFormat::kTable);
  return kExitDone;
}

const Registration kShow({
    .name = "show",
    .topic = Topic::kResults,
    .summary = "show a run's cases, or one case with its answer and how to debug it",
    .usage = "RUN [--seed N]",
    .example = "show last --seed 3",
    .options = join({kCaseOptions,
                     {{"answer", "", "print only that case's answer"},
                      {"input", "", "print only that case's input"},
                      kWhereOption}}),
    .run = show_run,
});

}  // namespace
}  // namespace ahc::cli
