#include <iostream>

#include "cli/options.hpp"
#include "cli/output.hpp"
#include "report/study_report.hpp"
#include "support/format.hpp"
#include "support/seed_set.hpp"
#include "support/shell.hpp"
#include "tune/tuning.hpp"

namespace ahc::cli {
namespace {

double parse_timeout(const std::string& written) {
  const std::map<std::string, double> unit_seconds{{"", 1}, {"s", 1}, {"m", 60}, {"h", 3600}, {"d", 86400}};
  const std::size_t digits = std::min(written.find_first_not_of("0123456789."), written.size());
  const auto count = parse_real(written.substr(0, digits));
  const auto unit = unit_seconds.find(written.substr(digits));
  if (count > 0 && unit != unit_seconds.end()) return *count * unit->second;
  throw UsageError("--timeout takes a time such as 90s, 30m, 1.5h or 2d, not " + quote(written));
}

KeyValues parse_space(const Arguments& arguments) {
  KeyValues requested;
  for (const auto& [option, value] : arguments.options_in_order()) {
    if (option != "space") continue;
    const auto [key, range] = value.find('=') == std::string::npos ? Arguments::Given(value, "")  //
                                                                   : split_assignment(option, value);
    if (!requested.emplace(key, range).second) throw UsageError("--space " + key + " is given twice");
  }
  return requested;
}

std::string command_without_budget(const Arguments& arguments) {
  std::vector<std::string> words = concatenated({"ahc", "tune"}, arguments.operands());
  for (const auto& [option, value] : arguments.options_in_order()) {
    if (option == "trials" || option == "runs" || option == "timeout" || option == "json") continue;
    words.push_back("--" + option);
    if (option != kNoBuildOption.name) words.push_back(value);
  }
  return shell_join(words);
}

TuningRequest take_tuning(Arguments& arguments) {
  constexpr std::size_t kMostTrials = 1'000'000;
  refuse_list_of_settings(arguments);
  const std::string command = command_without_budget(arguments);
  TuningRequest request{.solving = take_one_solving(arguments),
                        .cases = parse_cases(arguments),
                        .space = parse_space(arguments),
                        .trials = arguments.integer<std::size_t>("trials", 1, kMostTrials),
                        .runs = arguments.integer<std::size_t>("runs", 1, kMostTrials),
                        .fresh_cases = arguments.integer<std::size_t>("fresh", 0, kMostSeeds),
                        .name = arguments.text("name"),
                        .make_pool = parse_pool(arguments),
                        .command = command};
  for (SolverRequest& solver : request.solving.solvers) solver.space = request.space;
  for (const auto& [option, value] : arguments.options_in_order()) {
    if (option == "order") request.order.push_back(value);
  }
  if (!request.trials && !request.runs && !arguments.has("timeout"))
    throw UsageError("give --runs, --trials or --timeout");
  arguments.expect_at_most_one_of({"runs", "trials"});
  if (request.trials && arguments.has("by")) throw UsageError("--by takes --runs or --timeout, not --trials");
  if (const auto by = arguments.text("by")) request.by = Expression::parse_list("--by", *by);
  std::ranges::sort(request.by, {}, &Expression::text);  // the same study in any order
  if (const auto timeout = arguments.text("timeout")) request.seconds = parse_timeout(*timeout);
  return request;
}

int tune_command(Arguments& arguments) {
  const TuningRequest request = take_tuning(arguments);
  const StoredStudy study = tune_solver(open_workspace(arguments), request);
  std::cout << study_as_text(study);
  const std::size_t failures = study.has_rounds ? 0 : study.trials.at(study.best()).failures;
  if (failures > 0) warn(fmt::format("the best trial failed {} of its cases", failures));
  print_json(study_as_json(study));
  return failures > 0 || (study.check && study.check->failures > 0) ? kExitFailed : kExitDone;
}

const Registration kTune({
    .name = "tune",
    .topic = Topic::kDaily,
    .summary = "search for a solver's best parameters, or for formulas of the input",
    .usage = "[PROBLEM] [SOLVER] (--runs N | --timeout 8h | --trials N) [--by N,M] [--space KEY=RANGE]... [--hosts "
             "LIST | --cloud BACKEND]",
    .example = "tune tiles --strategy anneal --time-limit 0.1 --runs 1000",
    .options = join(
        {{{"runs", "N", "run the solver at most this many times, including earlier runs and the final check"},
          {"timeout", "TIME", "do not start a new round or trial after this time, such as 90s, 30m or 8h"},
          {"trials", "N", "use Optuna's TPE sampler, and stop when the study has this many trials"},
          {"by", "VALUE[,VALUE]...", "find formulas of these features, such as N,M"},
          {"order", "KEY,KEY...", "keep these parameters in rising order, as in cold,hot", true},
          {"space", "KEY[=RANGE]",
           "tune this parameter over a range such as 1..9, 0.1..5:log or a,b,c (default: as the solver declares)",
           true},
          {"fresh", "N", "the number of new cases for the final check (default: 30 or more, by the size of the study)"},
          {"name", "NAME", "the study's name (default: made from the solver and these options)"},
          kMetricOption},
         kCaseSetOptions,
         kSolverOptions,
         kConditionOptions,
         kPoolOptions}),
    .run = tune_command,
});

}  // namespace
}  // namespace ahc::cli
