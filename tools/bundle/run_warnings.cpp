// What is known against a run or its build, which no check of a few cases would show.
#include "bundle/submission.hpp"
#include "stats/cautions.hpp"
#include "stats/number_text.hpp"
#include "support/format.hpp"

namespace ahc::bundle {
namespace {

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
  if (submission.solver && !submission.solver->snapshot->recipe().doubt.empty())
    doubts.push_back("the program may not be built from these sources: " + submission.solver->snapshot->recipe().doubt);
  return doubts;
}

}  // namespace ahc::bundle
