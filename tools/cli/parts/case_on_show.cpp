#include "cli/parts/case_on_show.hpp"

#include "cli/parts/last_case.hpp"
#include "cli/parts/operand_file.hpp"
#include "cli/parts/run_names.hpp"
#include "support/files.hpp"
#include "support/format.hpp"

namespace ahc::cli {
namespace {

AnswerOnShow stored_answer(const Store& store, const Run& run, const CaseResult& entry) {
  return {{run.name, store.outputs(run.id, entry.position).answer}, remark_on(entry.result)};
}

CaseOnShow case_of_run(const Workspace& workspace, Arguments& arguments) {
  const Store store = workspace.open_store();
  const Run run = find_run(workspace, store, arguments, arguments.take_optional_operand().value_or("last"));
  const CaseResult entry = find_case(store, run, arguments);
  return {workspace.problem_with_only(run.problem.name, run.conditions.settings),
          {entry.input.description(), store.input(entry.input.id)},
          {stored_answer(store, run, entry)}};
}

CaseOnShow case_of_files(const Workspace& workspace, Arguments& arguments) {
  const auto& operands = arguments.operands();
  const bool starts_with_file =
      operands.size() < 3 && (operands.front() == "-" || fs::is_regular_file(operands.front()));
  const auto name = starts_with_file ? std::nullopt : arguments.take_optional_operand(1);
  if (!starts_with_file && !name) throw UsageError(quote(operands.front()) + " is no file; a run needs --seed N");
  CaseOnShow shown{workspace.problem(name, arguments.assignments("set")),
                   read_operand(arguments.take_operand("INPUT"))};
  if (const auto answer = arguments.take_optional_operand()) shown.answers.push_back({read_operand(*answer)});
  return shown;
}

CaseOnShow case_of_latest_run(const Workspace& workspace) {
  const std::optional<LastCase> last = load_last_case(workspace);
  if (!last) throw UsageError("there is nothing to show yet; run a case first, as in: ahc run 0");
  return {
      workspace.problem_with_only(last->problem, last->settings), last->input, {{{"ahc run", last->answer.content}}}};
}

// A file, or else a run that has the same input.
AnswerOnShow rival_answer(const Workspace& workspace, const Arguments& arguments, const CaseOnShow& shown,
                          const std::string& word) {
  if (fs::exists(word)) return {read_file(word)};
  const Store store = workspace.open_store();
  const Run run = find_run(workspace, store, arguments, word);
  for (const CaseResult& entry : store.results(run).cases) {
    if (store.input(entry.input.id) == shown.input.content) return stored_answer(store, run, entry);
  }
  throw InputError(fmt::format("the run {} has no answer to this input", quote(run.name)));
}

}  // namespace

CaseOnShow choose_case_to_show(const Workspace& workspace, Arguments& arguments) {
  const bool is_of_run = arguments.has("seed") || arguments.has("case");
  if (arguments.has("set") && (is_of_run || arguments.operands().empty())) {
    throw UsageError("--set goes with an input file; a case that was run has its own settings");
  }
  CaseOnShow shown = [&] {
    if (is_of_run) return case_of_run(workspace, arguments);
    return arguments.operands().empty() ? case_of_latest_run(workspace) : case_of_files(workspace, arguments);
  }();
  arguments.expect_no_more_operands();
  if (const auto word = arguments.text("against")) {
    shown.answers.push_back(rival_answer(workspace, arguments, shown, *word));
  }
  return shown;
}

std::string remark_on(const Result& result) {
  if (result.verdict == Verdict::kAccepted || result.verdict == Verdict::kWrongAnswer) return "";
  return fmt::format("{}: {}", kVerdictNames[result.verdict], result.message);
}

}  // namespace ahc::cli
