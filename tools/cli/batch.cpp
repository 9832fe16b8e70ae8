#include <iostream>

#include "cli/options.hpp"
#include "cli/output.hpp"
#include "report/run_text.hpp"
#include "report/summaries.hpp"
#include "support/format.hpp"

namespace ahc::cli {
namespace {

// Each combination of the values of --set has its own cases, so it is a batch of its own.
std::vector<BatchRequest> with_each_setting(const BatchRequest& request) {
  std::vector<BatchRequest> all{request};
  for (const auto& [key, list] : request.solving.problem.settings) {
    if (list.find(',') == std::string::npos) continue;
    const std::vector<std::string> values = split_list(kSetOption.name, list);
    if (std::set(values.begin(), values.end()).size() < values.size())
      throw UsageError("--set " + key + " has a value twice");
    check_run_count(all.size() * values.size() * request.solving.solvers.size() * request.solving.conditions.size());
    for (const BatchRequest& earlier : std::exchange(all, {})) {
      for (const std::string& value : values) {
        all.emplace_back(earlier).solving.problem.settings[key] = value;
        all.back().labels.ending += printable(fmt::format("-{}={}", key, value));
      }
    }
  }
  for (std::size_t left = all.size(); BatchRequest & each : all) each.batches_left = left--;
  return all;
}

int batch_command(Arguments& arguments) {
  const std::vector<BatchRequest> requests = with_each_setting({.solving = take_solving(arguments),
                                                                .cases = parse_cases(arguments),
                                                                .labels = parse_labels(arguments),
                                                                .fails_fast = arguments.has(kFailFastOption.name),
                                                                .make_pool = parse_pool(arguments),
                                                                .pool_options = pool_options(arguments)});
  const std::vector<std::string> data = parse_data_columns(arguments);
  const Workspace workspace = open_workspace(arguments);
  if (requests.size() == 1) return print_batch(run_batch(workspace, requests.front()), data);

  for (const BatchRequest& request : requests) workspace.problem(request.solving.problem);  // refuses a bad value
  nlohmann::json fields;
  int status = kExitDone;
  for (const BatchRequest& request : requests) {
    const BatchOutcome batch = run_batch(workspace, request);
    std::cout << (fields.is_null() ? "" : "\n")
              << printable("With" + assignments_text("set", request.solving.problem.settings)) << ":\n";
    status = std::max(status, print_batch_text(batch, data));
    const nlohmann::json& part = fields["batches"].emplace_back(nlohmann::json::parse(batch_as_json(batch)));
    for (const nlohmann::json& run : part.at("runs")) fields["runs"].push_back(run);
    if (request.fails_fast && batch.has_failures) break;
  }
  print_json(fields);
  return status;
}

const Registration kBatch({
    .name = "batch",
    .topic = Topic::kDaily,
    .summary = "run solvers on many cases, and print a score table",
    .usage = "[PROBLEM] [--seeds SET | --inputs DIR] [SOLVER]... [--name NAME] [--comment TEXT] [--fail-fast] "
             "[--hosts LIST | --cloud BACKEND]",
    .example = "batch tiles --seeds 0-19 --strategy greedy --strategy beam --param width=10,100",
    .options = join({kCaseSetOptions,
                     kSolverOptions,
                     kRunLabelOptions,
                     kConditionOptions,
                     kPoolOptions,
                     {kFailFastOption, kMetricOption, kDataOption}}),
    .run = batch_command,
});

}  // namespace
}  // namespace ahc::cli
