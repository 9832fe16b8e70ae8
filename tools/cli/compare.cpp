#include <iostream>

#include "cli/options.hpp"
#include "report/case_tables.hpp"
#include "report/score_table.hpp"
#include "stats/cautions.hpp"

namespace ahc::cli {
namespace {

int compare_command(Arguments& arguments) {
  constexpr std::size_t kDefaultBins = 5;
  arguments.expect_at_most_one_of({"per-seed", "by"});
  const TableFormat format = kTableFormatNames.parse(arguments.text("format").value_or("table"));
  const std::size_t bins = arguments.integer<std::size_t>("bins", 1, 1000).value_or(kDefaultBins);
  const ComparisonRequest request{arguments.take_all_operands(), arguments.text("baseline"), parse_filter(arguments)};
  const Workspace workspace = open_workspace(arguments);
  const Store store = workspace.open_store();
  const auto [board, baseline] = find_comparison(workspace, store, request);

  if (arguments.has("per-seed")) {
    if (board.runs().size() < 2)
      throw UsageError("--per-seed compares two runs or more; ahc show lists the cases of one");
    std::cout << render(per_case_table(board, baseline), format);
  } else if (const auto name = arguments.text("by")) {
    std::cout << render(group_table(group_cases(store, board, *name, bins), *name, baseline, board.metric()), format);
  } else {
    std::cout << score_report(board, baseline, format);
    if (format != TableFormat::kCsv) return kExitDone;
  }
  for (const std::string& caution : comparison_cautions(board)) say(caution);
  return kExitDone;
}

const Registration kCompare({
    .name = "compare",
    .topic = Topic::kDaily,
    .summary = "compare runs in a score table",
    .usage = "[RUN]... [--format table|md|csv|json]",
    .example = "compare prev last --by N",
    .options = {{"format", "FORMAT", "table, md, csv or json"},
                {"baseline", "RUN", "what the others are measured against (default: the first named, or else best)"},
                kMetricOption,
                kWhereOption,
                {"per-seed", "", "a row for each case, from the largest gain to the largest loss"},
                {"by", "NAME", "group the cases by a feature, time, verdict or reported value"},
                {"bins", "N", "with --by, at most this many groups of numbers (default: 5)"}},
    .run = compare_command,
});

}  // namespace
}  // namespace ahc::cli
