#include <iostream>

#include "cli/options.hpp"
#include "cli/output.hpp"
#include "report/score_table.hpp"
#include "stats/cautions.hpp"

namespace ahc::cli {
namespace {

int compare_command(Arguments& arguments) {
  arguments.expect_at_most_one_of({"per-seed", "by"});
  const TableFormat format = parse_format(arguments);
  const Grouping grouping = parse_grouping(arguments);
  const std::optional<std::size_t> limit = parse_limit(arguments);
  if (limit && !arguments.has("per-seed") && grouping.by.empty())
    throw UsageError("--limit needs --per-seed or --by. For fewer runs, use -n");
  const DataColumns data = parse_data_columns(arguments);
  const ComparisonRequest request{arguments.take_all_operands(), arguments.text("baseline"), parse_filter(arguments),
                                  parse_recent(arguments, format)};
  const Workspace workspace = open_workspace(arguments);
  const Store store = workspace.open_store();
  const auto [board, baseline, left_out] = find_comparison(workspace, store, request);

  check_data_columns(board, data);
  bool has_cautions = false;
  if (arguments.has("per-seed")) {
    if (board.runs().size() < 2)
      throw UsageError("--per-seed needs two or more runs. To list the cases of one run, use ahc show");
    print_rows(per_case_table(store, board, baseline, data), format, limit);
  } else if (!grouping.by.empty()) {
    const FeatureReader features = workspace.feature_reader(board.runs().front().run.problem.name);
    const CaseGroups groups(store, board, grouping.by, grouping.bins, features);
    const bool wants_grids =
        (format == TableFormat::kTable || format == TableFormat::kMarkdown) && data.empty() && !limit;
    if (!wants_grids || !print_grids(std::cout, groups, baseline, format))
      print_rows(group_list(groups, baseline, data, format), format, limit);
  } else {
    const std::string report = score_report(board, baseline, format, data);
    std::cout << report;
    print_json({}, report);
    has_cautions = format != TableFormat::kCsv;
  }
  if (left_out > 0) say(shortened_list_note(board.runs().size(), board.runs().size() + left_out));
  if (has_cautions) return kExitDone;
  for (const std::string& caution : comparison_cautions(board)) say(caution);
  return kExitDone;
}

const Registration kCompare({
    .name = "compare",
    .topic = Topic::kDaily,
    .summary = "compare runs in a score table",
    .usage = "[RUN]... [--format table|md|csv|json]",
    .example = "compare prev last --by N",
    .options = join({{kFormatOption,
                      {"baseline", "RUN",
                       "compare the other runs with this run (default: the first run that you name, or best)"},
                      kMetricOption,
                      kWhereOption,
                      {"per-seed", "", "print a row for each case, from the largest gain to the largest loss"}},
                     kGroupingOptions,
                     {kLimitOption, kDataOption},
                     kRecentOptions}),
    .run = compare_command,
});

}  // namespace
}  // namespace ahc::cli
