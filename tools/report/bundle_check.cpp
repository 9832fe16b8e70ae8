#include "report/bundle_check.hpp"

#include <re2/re2.h>

#include "stats/number_text.hpp"
#include "support/format.hpp"
#include "support/strings.hpp"
#include "support/table.hpp"

namespace ahc {
namespace {

using bundle::CaseTrial, bundle::Likeness;

void say_lines(const std::string& text, std::size_t most) {
  const std::vector<std::string> lines = split_at(trimmed(text), '\n');
  std::for_each_n(lines.begin(), std::min(most, lines.size()), [](const std::string& line) { say("  " + line); });
}

std::string outcome_text(const Result& result) {
  return result.score ? std::to_string(*result.score) : std::string(kVerdictNames[result.verdict]);
}

// A round of few cases has each of them several times.
Table table_of_check(const bundle::Check& check, const bundle::Submission& submission) {
  const bool has_run = std::ranges::any_of(check.cases, [](const CaseTrial& trial) { return !!trial.stored; });
  Table table{{{"case", TableColumn::Kind::kLabel}, {"seconds"}, {"bundle"}}};
  if (submission.solver) table.columns.push_back({"solver"});
  if (has_run) table.columns.push_back({"run"});
  for (std::set<std::string> shown; const CaseTrial& trial : check.cases) {
    const Result& result = trial.bundle.result;
    if (!shown.insert(trial.input.name + (check.has_failed() ? outcome_text(result) : "")).second) continue;
    TableRow row{trial.input.name, fmt::format("{:.2f}", result.usage.judged_ms() / 1e3), outcome_text(result)};
    if (submission.solver) row.emplace_back(outcome_text(trial.solver.result));
    if (has_run) row.emplace_back(trial.stored ? outcome_text(*trial.stored) : "");
    table.rows.push_back(row);
  }
  return table;
}

bool has_reference(const bundle::Check& check) {
  return std::ranges::any_of(check.cases, [](auto& trial) { return trial.stored || trial.solver.is_accepted(); });
}

std::string finding_text(const bundle::Check& check) {
  const bool has_solver = has_reference(check);
  switch (check.likeness) {
    case Likeness::kSame:
      if (!has_solver) return "There is no accepted answer of the solver to compare the bundle with.";
      return check.is_fused ? "The bundle's answers differ from the solver's only by the rounding of floating point."
                            : "The bundle gives the same answers as the solver.";
    case Likeness::kWithinSpread:
      return "The solver's answers vary from run to run, and the bundle does not score clearly worse." +
             (check.same_work ? fmt::format("\nWith --work {}, both give the same answers.", *check.same_work) : "");
    case Likeness::kDifferent:
      return "the bundle gives other answers than the measured solver";
    case Likeness::kWorse:
      return "the bundle scores clearly worse than the measured solver";
    case Likeness::kFails:
      return has_solver ? "the bundle fails a case that the measured solver passes" : "the bundle fails its cases";
  }
  return "";
}

void say_likely_causes(const bundle::Check& check, const bundle::Submission& submission) {
  std::vector<std::string> causes = submission.bundle.differences;
  if (has_reference(check)) {
    if (std::ranges::all_of(
            check.cases,
            [](auto& trial) { return trial.stored && trial.stored->score != trial.solver.result.score; }) &&
        check.likeness == Likeness::kDifferent)
      causes.emplace_back("The solver no longer gives its run's scores. It may have read a variable or a file then.");
    if (!submission.solver->spec.is_built_in)
      causes.push_back("The judge passes no arguments, and sets its own variables. The solver ran as: " +
                       submission.sources.command);
    causes.emplace_back("The judge has none of your data files, and none of your shell's variables.");
    causes.emplace_back(submission.sources.language() == Language::kOther
                            ? "A module is missing from the bundle if its name is computed."
                            : "Your program may have been built with other flags, or from an older source.");
  }
  if (check.likeness == Likeness::kWorse) causes.emplace_back("Other work may be slowing this machine down.");
  if (!causes.empty()) say("Likely causes:");
  for (const std::string& cause : causes) say("  - " + cause);
}

}  // namespace

nlohmann::json check_as_json(const bundle::Check& check) {
  nlohmann::json cases = nlohmann::json::array();
  for (const CaseTrial& trial : check.cases) {
    cases.push_back({{"case", trial.input.name},
                     {"bundle", or_null(trial.bundle.result.score)},
                     {"solver", or_null(trial.solver.result.score)}});
  }
  return {{"passed", !check.has_failed()},
          {"finding", check.compile_errors.value_or(finding_text(check))},
          {"cases", cases}};
}

void print_check(const bundle::Check& check, const bundle::Submission& submission) {
  constexpr std::size_t kMostCompilerLines = 30;
  if (check.compile_errors) {
    std::string errors = *check.compile_errors;
    RE2::Replace(&errors, R"((?s)^(?:.*?\n)??([^\n]*:\d+: (?:fatal )?error:))", R"(\1)");  // warnings may come first
    say_lines(errors, kMostCompilerLines);
    report_error("the bundle does not compile as a single file with the judge's settings");
    return say_likely_causes(check, submission);
  }
  if (check.cases.empty()) return;
  const Table table = table_of_check(check, submission);
  say("Checked the bundle" + check.conditions + ":");
  say_lines(render(table), table.rows.size() + 2);
  const auto failed = std::ranges::find(check.cases, false, [](auto& trial) { return trial.bundle.is_accepted(); });
  if (failed != check.cases.end()) say_lines(failed->input.name + ": " + failed->bundle.result.message, 5);
  if (check.has_failed()) {
    report_error(finding_text(check));
    return say_likely_causes(check, submission);
  }
  for (const std::string& line : split_at(finding_text(check), '\n')) say(line);
  if (failed != check.cases.end())
    warn("that failure does not count, because the solver fails too, or the bundle did not fail again");
}

}  // namespace ahc
