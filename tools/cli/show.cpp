#include <iostream>

#include "cli/options.hpp"
#include "cli/output.hpp"
#include "debug/replay.hpp"
#include "report/run_text.hpp"
#include "report/score_table.hpp"
#include "support/format.hpp"

namespace ahc::cli {
namespace {

void print_case(const Workspace& workspace, const Store& store, const Run& run, const CaseResult& entry) {
  const bool is_kept = store.has_outputs(run.id, entry.position);
  const Outputs outputs = is_kept ? store.outputs(run, entry.position) : Outputs{};
  const auto section = [](std::string_view title, const std::string& text) {
    if (text.empty()) return;
    std::cout << '\n'
              << tinted(title, Tint::kStrong, Stream::kOutput) << '\n'
              << printable(text, "\n\t") << (text.ends_with('\n') ? "" : "\n");
  };
  std::cout << printable(run.name + ", " + entry.input.description()) << '\n'
            << verdict_lines(entry.result, Stream::kOutput);
  if (!is_kept) say("The run was pruned, so the answer, the standard error and the messages were deleted.");
  section("Answer", outputs.answer);
  section("Standard error", outputs.errors);
  section("Messages of the tester or the scorer", messages_beyond(entry.result.message, outputs.messages));
  if (!run.is_imported() && !prints_json())
    section("To rerun it under a debugger", debugger_command(workspace, store, run, entry));
  print_json(
      {{"run", run.name}, {"answer", outputs.answer}, {"errors", outputs.errors}, {"messages", outputs.messages}},
      json_line(case_as_json(store, run, entry, workspace.feature_reader(run.problem.name))));
}

// The seed, or the name of the input's file, may follow the run.
std::optional<CaseName> take_case_name(Arguments& arguments) {
  if (auto name = parse_case_name(arguments)) return name;
  const std::optional<std::string> word = arguments.take_optional_operand();
  if (!word) return std::nullopt;
  return CaseName{parse_integer<Seed>(*word), fs::path(*word).filename()};
}

void print_run(const Workspace& workspace, const Store& store, const std::string& word, const Arguments& arguments) {
  const DataColumns data = parse_data_columns(arguments);
  const Scoreboard board = board_of_run(workspace, store, word, parse_filter(arguments));
  check_data_columns(board, data);
  RunResults results = results_behind(store, board.runs().front());
  if (arguments.has("worst")) sort_worst_first(results.cases, board.yardstick());
  const std::size_t all = results.cases.size();
  results.cases.resize(std::min(all, parse_limit(arguments).value_or(all)));
  if (prints_json()) {
    return print_json({{"cases", cases_as_json(store, results, workspace.feature_reader(results.run.problem.name))},
                       {"solver", solver_text(results.run)}},
                      scores_as_json(board, 0));
  }
  std::cout << particulars_text(results.run) << '\n'
            << render(case_table(results.cases, board.yardstick(), data)) << '\n'
            << score_report(board, 0, TableFormat::kTable, data);
  if (results.cases.size() < all) say(fmt::format("{} of {} cases are shown.", results.cases.size(), all));
}

int show_command(Arguments& arguments) {
  const std::string word = arguments.take_optional_operand().value_or("last");
  const std::optional<CaseName> name = take_case_name(arguments);
  arguments.expect_no_more_operands();
  arguments.expect_at_most_one_of({"answer", "input"});
  if (!name && (arguments.has("answer") || arguments.has("input"))) throw UsageError("--seed is required");
  const Workspace workspace = open_workspace(arguments);
  const Store store = workspace.open_store();
  if (!name) {
    print_run(workspace, store, word, arguments);
    return kExitDone;
  }
  const Run run = find_run(workspace, store, word);
  const CaseResult entry = find_case(store, run, *name);
  if (const char* const part = arguments.has("answer") ? "answer" : "input"; arguments.has(part)) {
    const std::string text =
        arguments.has("answer") ? store.outputs(run, entry.position).answer : store.input(entry.input.id);
    print_verbatim(text);
    print_json({{part, text}});
  } else {
    print_case(workspace, store, run, entry);
  }
  return kExitDone;
}

const Registration kShow({
    .name = "show",
    .topic = Topic::kResults,
    .summary = "list a run's cases, or show one case with its answer and a command to debug it",
    .usage = "RUN [N | --seed N | --worst]",
    .example = "show last 3",
    .options = join({kCaseOptions,
                     {{"worst", "", "list the failed cases first, and then the lowest relative scores"},
                      {"answer", "", "print only that case's answer"},
                      {"input", "", "print only that case's input"},
                      kLimitOption,
                      kWhereOption,
                      kDataOption}}),
    .run = show_command,
});

}  // namespace
}  // namespace ahc::cli
