#include <algorithm>
#include <iostream>

#include "cli/parts/case_choice.hpp"
#include "cli/parts/conditions.hpp"
#include "cli/parts/run_names.hpp"
#include "cli/parts/score_table.hpp"
#include "cli/parts/subcommand.hpp"
#include "stats/cautions.hpp"
#include "stats/selection.hpp"

namespace ahc::cli {
namespace {

TableCell gain_cell(const Scoreboard& board, double gain, double scale, Tint tint = Tint::kNone) {
  const double difference = gain == 0 ? 0 : direction_of(board.metric(), board.objective()) * gain;
  return {gain_text(board.metric(), board.objective(), gain, scale), difference, tint};
}

// The largest gains come first and the largest losses last.
Table per_case_table(const Scoreboard& board, std::size_t baseline) {
  constexpr auto kText = TableColumn::Kind::kText;
  Table table{{{"case"}, {"run", kText}, {"score"}, {"baseline"}, {"difference"}}};
  for (std::size_t run = 0; run < board.runs().size(); ++run) {
    if (run == baseline) continue;
    std::vector<CaseGain> gains = board.gains(run, baseline);
    std::sort(gains.begin(), gains.end(), [](const CaseGain& a, const CaseGain& b) {
      return std::pair(b.gain, a.ours->position) < std::pair(a.gain, b.ours->position);
    });
    for (const CaseGain& pair : gains) {
      constexpr double kWholeNumbers = 100;
      const double scale = board.metric() == Metric::kAbsolute ? kWholeNumbers : pair.gain;
      table.rows.push_back({pair.ours->input.label(), board.runs()[run].run.name, result_cell(pair.ours->result),
                            result_cell(pair.theirs->result),
                            gain_cell(board, pair.gain, scale, pair.gain < 0 ? Tint::kBad : Tint::kNone)});
    }
  }
  return table;
}

// A row for each run in each group, best first, with its verdict there.
Table group_table(const std::vector<CaseGroup>& groups, const std::string& name, std::size_t baseline, Metric metric) {
  constexpr auto kText = TableColumn::Kind::kText;
  Table table{{{name, kText},
               {"run", kText},
               {"cases"},
               {metric == Metric::kAbsolute ? "mean" : kMetricNames[metric]},
               {"failures"},
               {"difference"},
               {"verdict", kText}}};
  for (const auto& [label, board] : groups) {
    for (const std::size_t run : board.best_first()) {
      const RunSummary& row = board.summary(run);
      if (row.cases == 0) continue;
      const PairedGain gain = board.paired(run, baseline);
      const bool has_difference = run != baseline && gain.pairs > 0;
      table.rows.push_back({label, board.runs()[run].run.name, std::to_string(row.cases),
                            TableCell(worth_text(metric, row.by(metric)), row.by(metric)), std::to_string(row.failures),
                            has_difference ? gain_cell(board, gain.mean, gain.mean) : "",
                            run == baseline ? "baseline" : gain.verdict()});
    }
  }
  return table;
}

// The index of --baseline, which joins the runs if it is not among them.
std::optional<std::size_t> add_baseline(const Workspace& workspace, const Store& store, const Arguments& arguments,
                                        std::vector<Run>& runs) {
  const auto word = arguments.text("baseline");
  if (!word) return std::nullopt;
  const Run baseline = find_run(workspace, store, arguments, *word);
  const auto found = std::find_if(runs.begin(), runs.end(), [&](const Run& run) { return run.id == baseline.id; });
  const auto index = static_cast<std::size_t>(found - runs.begin());
  if (index == runs.size()) runs.push_back(baseline);
  return index;
}

int compare_runs(Arguments& arguments) {
  constexpr std::size_t kDefaultBins = 5;
  const Workspace workspace(arguments);
  const TableFormat format = kTableFormatNames.parse(arguments.text("format").value_or("table"));
  arguments.expect_at_most_one_of({"per-seed", "by"});
  const Store store = workspace.open_store();
  const std::vector<std::string> named = arguments.take_all_operands();
  std::vector<Run> runs = runs_to_compare(workspace, store, arguments, named);
  const auto given_baseline = add_baseline(workspace, store, arguments, runs);
  const Scoreboard board =
      load_scoreboard(store, runs, workspace.metric(arguments, runs.front().problem.name), choose_filter(arguments));
  const std::size_t baseline = given_baseline ? *given_baseline : default_baseline(board, named);

  if (arguments.has("per-seed")) {
    if (runs.size() < 2) throw UsageError("--per-seed compares two runs or more; ahc show lists the cases of one");
    std::cout << render(per_case_table(board, baseline), format);
  } else if (const auto name = arguments.text("by")) {
    const auto groups =
        group_cases(store, board, *name, arguments.integer<std::size_t>("bins", 1, 1000).value_or(kDefaultBins));
    std::cout << render(group_table(groups, *name, baseline, board.metric()), format);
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
    .run = compare_runs,
});

}  // namespace
}  // namespace ahc::cli
