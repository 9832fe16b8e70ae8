#include <iostream>

#include "cli/options.hpp"
#include "cli/output.hpp"
#include "report/score_table.hpp"
#include "stats/cautions.hpp"

namespace ahc::cli {
namespace {

int runs_command(Arguments& arguments) {
  arguments.expect_no_more_operands();
  const TableFormat format = parse_format(arguments);
  const std::optional<std::size_t> count = parse_recent(arguments, format);
  const DataColumns data = parse_data_columns(arguments);
  const Workspace workspace = open_workspace(arguments);
  const Store store = workspace.open_store();
  const std::vector<Run> all = store.runs_and_tables_of_bests();
  arguments.expect_at_most_one_of({"json", "names"});
  if (arguments.has("names")) {
    for (const Run& run : all) std::cout << printable(run.name) << '\n';
    return kExitDone;
  }
  if (all.empty()) {
    if (format != TableFormat::kTable) print_rows({leaderboard_columns(format)}, format, {}, {{"best", nullptr}});
    say("This workspace has no runs yet. To make one, run ahc batch.");
    return kExitDone;
  }
  const History history =
      history_of(workspace, store, last_run_of(all, own_runs(workspace, all).back().problem.name).value_or(all.back()));
  const std::vector<Run> shown = recent_and_best(all, count.value_or(all.size()), history.best());
  const auto [table, board] = leaderboard(store, history, shown, format, data);
  check_data_columns(board, data);
  const RunScores* const best = history.best();
  print_rows(table, format, {}, {{"best", best != nullptr ? nlohmann::json(best->run.name) : nlohmann::json()}});
  for (const std::string& caution : leaderboard_cautions(board)) say(caution);
  if (const Title& title = history.title(); title.holder && title.runs.empty())
    say(why_title_is_withheld(*title.holder));
  if (shown.size() < all.size()) say(shortened_list_note(shown.size(), all.size()));
  if (const auto caution = size_caution(store)) warn(*caution);
  return kExitDone;
}

const Registration kRuns({
    .name = "runs",
    .topic = Topic::kDaily,
    .summary = "list the latest runs, and compare each with the best run",
    .usage = "[-n N | --all] [--format table|md|csv|json] [--names]",
    .example = "runs -n 20",
    .options =
        join({kRecentOptions,
              {kDataOption, kMetricOption, kFormatOption, {"names", "", "print only the names, one on each line"}}}),
    .run = runs_command,
});

}  // namespace
}  // namespace ahc::cli
