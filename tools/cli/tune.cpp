#include <iostream>

#include "cli/options.hpp"
#include "cli/output.hpp"
#include "report/summaries.hpp"
#include "support/format.hpp"
#include "support/seed_set.hpp"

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

TuningRequest take_tuning(Arguments& arguments) {
  constexpr std::size_t kMostTrials = 1'000'000;
  TuningRequest request{.solving = take_one_solving(arguments),
                        .cases = parse_cases(arguments),
                        .space = parse_space(arguments),
                        .fresh_cases = arguments.integer<std::size_t>("fresh", 0, kMostSeeds),
                        .name = arguments.text("name"),
                        .make_pool = parse_pool(arguments)};
  for (SolverRequest& solver : request.solving.solvers) solver.space = request.space;
  if (!arguments.has("trials") && !arguments.has("timeout")) throw UsageError("give --trials or --timeout");
  request.trials = arguments.integer<std::size_t>("trials", 1, kMostTrials).value_or(request.trials);
  if (const auto timeout = arguments.text("timeout")) request.seconds = parse_timeout(*timeout);
  return request;
}

int tune_command(Arguments& arguments) {
  const TuningRequest request = take_tuning(arguments);
  const Tuning tuning = tune_solver(open_workspace(arguments), request,
                                    [](const Tuning& so_far, const Trial& trial) { say(trial_line(so_far, trial)); });
  std::cout << tuning_as_text(tuning, request.solving);
  const std::size_t failures = tuning.standing.best->failures();
  if (failures > 0) warn(fmt::format("the best trial failed {} of its cases", failures));
  print_json(tuning_as_json(tuning));
  return failures > 0 || (tuning.check && tuning.check->failures > 0) ? kExitFailed : kExitDone;
}

const Registration kTune({
    .name = "tune",
    .topic = Topic::kDaily,
    .summary = "search for a solver's best parameters with Optuna",
    .usage = "[PROBLEM] [SOLVER] [--seeds SET] (--trials N | --timeout 8h) [--space KEY=RANGE]... [--hosts LIST]",
    .example = "tune tiles --strategy anneal --seeds 1000-1049 --time-limit 0.1 --trials 40",
    .options = join(
        {{{"trials", "N", "stop when the study has this many trials, including earlier trials"},
          {"timeout", "TIME", "do not start new trials after this time, such as 90s, 30m or 8h"},
          {"space", "KEY[=RANGE]",
           "tune this parameter over a range such as 1..9, 0.1..5:log or a,b,c (default: as the solver declares)",
           true},
          {"fresh", "N", "the number of new cases for the final check (default: as many as --seeds, but at least 30)"},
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
