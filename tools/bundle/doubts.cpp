#include <algorithm>

#include "bundle/submission.hpp"
#include "stats/cautions.hpp"
#include "stats/number_text.hpp"
#include "support/format.hpp"
#include "support/shell.hpp"

namespace ahc::bundle {
namespace {

// A variable before the program, or a word after the solver's own file.
bool passes_values(const FrozenSolver& solver) {
  const std::string& command = solver.command();
  const std::vector<ShellWord> words = split_shell_line(command).words;
  const auto is_own_file = [&](const ShellWord& word) {
    return std::ranges::any_of(solver.snapshot->files(), [&](const StoredFile& file) {
      const bool is_data = !file.is_executable() && !is_code(kind_by_name(fs::path(file.path).filename().native()));
      return file.is_used_by_solver() && !is_data && fs::path(file.path).filename() == fs::path(word.text).filename();
    });
  };
  // Of several programs, an earlier one may be a compiler.
  const bool is_alone = programs_in(command).size() == 1;
  const auto own = std::ranges::find_if(
      words, [&](const ShellWord& word) { return (is_alone || word.is_program) && is_own_file(word); });
  if (own == words.end()) return false;
  const auto next = own + 1;
  const bool has_argument = next != words.end() && command.find_first_not_of(' ', own->end) == next->begin &&
                            command.compare(next->end, 1, ">") != 0;
  return has_argument || !words.front().is_program;
}

void add_doubts_of_call(std::vector<std::string>& doubts, const ParsedCall& call, const fs::path& main) {
  if (!call.sources().empty() && !call.compiles(main)) {
    doubts.push_back(fmt::format("the build compiles {}, but the bundle is made from {}",
                                 call.sources().front().filename().native(), main.filename().native()));
  }
  if (call.compiler != Compiler::kCpp &&
      (call.has("--features") || call.has("-F") || call.has("--all-features") || call.has("--cfg"))) {
    doubts.emplace_back("the build enables features, but the judge does not");
  }
}

void add_doubts_of_run(std::vector<std::string>& doubts, const Run& run, const ScoreSheet& scores,
                       const Limits& judges) {
  if (const std::size_t failures = scores.cases.size() - scores.accepted(); failures > 0)
    doubts.push_back(fmt::format("{} failed {} of its {}", run.name, failures, counted(scores.cases.size(), "case")));
  if (const std::size_t unscored = scores.totals.unscored.size(); unscored > 0)
    doubts.push_back(fmt::format("{} of {} could not be scored. Its answers may crash the scorer",
                                 counted(unscored, "case"), run.name));
  if (scores.totals.late > 0) doubts.push_back(late_cases_caution(run.name, scores.totals.late));
  if (!run.conditions.work && run.conditions.limits.seconds > judges.seconds) {
    doubts.push_back(fmt::format("{} had {} s for each case, but the judge gives {} s", run.name,
                                 run.conditions.limits.seconds, judges.seconds));
  }
}

}  // namespace

std::vector<std::string> doubts_about(const Submission& submission) {
  std::vector<std::string> doubts;
  if (submission.run) add_doubts_of_run(doubts, *submission.run, submission.scores, submission.limits);
  if (submission.run && submission.run->problem != submission.problem.key)
    doubts.push_back("the tools have changed since " + submission.run->name +
                     " was scored. To compare the runs again, run ahc rescore");
  if (!submission.rivals.empty()) doubts.push_back(submission.rivals);
  const Sources& sources = submission.sources;
  if (sources.compile) add_doubts_of_call(doubts, *sources.compile, sources.file);
  if (!submission.solver || submission.solver->spec.is_built_in) return doubts;
  const Recipe& recipe = submission.solver->snapshot->recipe();
  if (!recipe.doubt.empty()) doubts.push_back("the program may not be built from these sources: " + recipe.doubt);
  if (!sources.compile && !recipe.build.empty() && sources.language() == Language::kCpp) {
    doubts.emplace_back(
        "ahc saw no compiler call in the build. If the build uses -D or a second source file, the bundle does not have "
        "it");
  }
  if (passes_values(*submission.solver)) {
    doubts.push_back("the solver's command has arguments or variables, but the judge does not pass them: " +
                     submission.solver->spec.command);
  }
  return doubts;
}

}  // namespace ahc::bundle
