#include <iostream>

#include "cli/options.hpp"
#include "cli/output.hpp"
#include "debug/debugger_command.hpp"
#include "report/case_tables.hpp"
#include "report/run_text.hpp"
#include "report/score_table.hpp"

namespace ahc::cli {
namespace {

void print_case(const Workspace& workspace, const Store& store, const Run& run, const CaseResult& entry) {
  const Outputs outputs = store.outputs(run.id, entry.position);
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

int show_command(Arguments& arguments) {
  const std::string word = arguments.take_optional_operand().value_or("last");
  arguments.expect_no_more_operands();
  arguments.expect_at_most_one_of({"answer", "input"});
  const std::optional<CaseName> name = parse_case_name(arguments);
  if (!name && (arguments.has("answer") || arguments.has("input"))) throw UsageError("--seed is required");
  const Workspace workspace = open_workspace(arguments);
  const Store store = workspace.open_store();
  if (!name) {
    const Scoreboard board =
        find_comparison(workspace, store, {.runs = {word}, .filter = parse_filter(arguments)}).board;
    const RunResults& results = board.runs().front();
    std::cout << particulars_text(results.run) << '\n'
              << to_aligned_text(case_table(results)) << '\n'
              << score_report(board, 0, TableFormat::kTable);
    return kExitDone;
  }
  const Run run = find_run(workspace, store, word);
  const CaseResult entry = find_case(store, run, *name);
  if (arguments.has("answer")) {
    print_verbatim(store.outputs(run.id, entry.position).answer);
  } else if (arguments.has("input")) {
    print_verbatim(store.input(entry.input.id));
  } else {
    print_case(workspace, store, run, entry);
  }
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
    .run = show_command,
});

}  // namespace
}  // namespace ahc::cli
