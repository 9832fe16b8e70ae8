// The tables by case, and by group of cases.
#include <ostream>

#include "report/difference.hpp"
#include "report/score_table.hpp"
#include "support/format.hpp"

namespace ahc {
namespace {

std::string worth_title(Metric metric) { return metric == Metric::kAbsolute ? "mean" : kMetricNames[metric]; }

void add_group(const RowSink& sink, const TableRow& labels, const Scoreboard& board, std::size_t baseline,
               const DataColumns& data, bool is_for_people) {
  const Baseline against = board.baseline(baseline);
  for (const std::size_t run : board.best_first()) {
    const RunSummary& summary = board.summary(run);
    if (summary.cases == 0) continue;
    const Difference difference(against, board.runs()[run].sheet);
    const bool has_difference = run != baseline && difference.gain().pairs > 0;
    const std::optional<double> worth = summary.by(board.metric());
    TableRow row = labels;
    row.insert(row.end(), {board.runs()[run].run.name, std::to_string(summary.cases),
                           TableCell(worth_text(board.metric(), worth), worth), failures_cell(summary),
                           has_difference ? TableCell(difference.mean_text(difference.mean()), difference.mean()) : "",
                           run == baseline ? "baseline" : difference.verdict()});
    if (!is_for_people)
      row.insert(row.end(),
                 {std::to_string(difference.gain().new_failures), std::to_string(difference.gain().fixed_failures)});
    for (const std::string& name : data) row.push_back(data_cell(summary, name));
    sink(row);
  }
}

TableCell mean_in_grid(const RunSummary& summary, Metric metric) {
  if (summary.cases == 0) return "";
  const std::string failures = summary.failures > 0 ? fmt::format("{} failed, ", summary.failures) : "";
  return {fmt::format("{}{} ({})", failures, worth_text(metric, summary.by(metric)), summary.cases),
          failures.empty() ? Tint::kNone : Tint::kBad};
}

// The verdict is left out where it would only say that there is none.
TableCell difference_in_grid(const Difference& difference) {
  const PairedGain& gain = difference.gain();
  if (gain.pairs == 0) return "";
  const TableCell verdict = difference.verdict();
  const bool is_telling = verdict.tint != Tint::kNone || gain.fixed_failures > 0;
  return {fmt::format("{}{} ({})", is_telling ? verdict.text + " " : "", difference.mean_text(gain.mean), gain.pairs),
          verdict.tint};
}

TableCell reported_cell(const Result& result, const std::string& name) {
  if (const std::string* const value = value_named(result.reported, name)) return *value;
  const std::optional<double> time = time_column(name, result.usage.wall_ms);
  return {time ? fmt::format("{:.4g}", *time) : "-", time};
}

// Reading a run's results is slow, so that is left out where no column needs them.
std::unordered_map<std::int64_t, Result> results_by_position(const Store& store, const Run& run,
                                                             const DataColumns& data) {
  std::unordered_map<std::int64_t, Result> results;
  if (data.empty()) return results;
  for (CaseResult& entry : store.results(run).cases) results[entry.position] = std::move(entry.result);
  return results;
}

}  // namespace

Table case_table(const std::vector<CaseResult>& cases, const Yardstick& yardstick, const DataColumns& data) {
  using enum TableColumn::Kind;
  Table table{{{"case"},
               {"verdict", kText},
               {"score"},
               {"ms"},
               {"CPU ms", kNumber, 2},
               {"MiB", kNumber, 1},
               {"relative"},
               {"notes", kText}}};
  for (const std::string& name : data) table.columns.insert(table.columns.end() - 1, data_column(name));
  for (const CaseResult& entry : cases) {
    const Result& result = entry.result;
    std::string notes = result.message;
    for (const auto& [name, value] : result.reported) {
      if (data.empty()) notes += (notes.empty() ? "" : " ") + name + "=" + value;
    }
    if (!result.host.empty()) notes += (notes.empty() ? "on " : " on ") + result.host;
    table.rows.push_back(
        {entry.input.label(),
         {kVerdictNames[result.verdict], result.verdict == Verdict::kAccepted ? Tint::kNone : Tint::kBad},
         result.score ? std::to_string(*result.score) : "-",
         fmt::format("{:.1f}", result.usage.wall_ms),
         fmt::format("{:.1f}", result.usage.cpu_ms),
         fmt::format("{:.1f}", static_cast<double>(result.usage.peak_kib) / 1024),
         relative_cell(yardstick.relative(entry)),
         prose_cell(notes)});
    TableRow& row = table.rows.back();
    for (const std::string& name : data) row.insert(row.end() - 1, reported_cell(result, name));
  }
  return table;
}

Table per_case_table(const Store& store, const Scoreboard& board, std::size_t baseline, const DataColumns& data) {
  Table table{{{"case"}, {"run", TableColumn::Kind::kText}, {"score"}, {"baseline"}, {"difference"}}};
  for (const std::string& name : data)
    table.columns.insert(table.columns.end(), {{"data." + name}, {"baseline." + name}});
  table.make_rows = [&store, &board, baseline, data](const RowSink& sink) {
    constexpr double kWholeNumbers = 100;
    const Baseline against = board.baseline(baseline);
    auto their_values = results_by_position(store, board.runs()[baseline].run, data);
    for (const auto& [run, sheet] : board.runs()) {
      if (&run == &board.runs()[baseline].run) continue;
      std::unordered_map<std::int64_t, std::string> labels;
      for (const Slot& slot : store.plan(run.id)) labels[slot.position] = slot.input.label();
      auto our_values = results_by_position(store, run, data);
      std::vector<CaseGain> gains = against.gains_of(sheet);
      std::ranges::stable_sort(gains, std::greater{}, &CaseGain::gain);
      for (const auto& [ours, theirs, gain] : gains) {
        const Difference difference({.mean = gain}, board.metric(), board.objective());
        const TableCell cell(difference.mean_text(board.metric() == Metric::kAbsolute ? kWholeNumbers : gain),
                             difference.mean(), gain < 0 ? Tint::kBad : Tint::kNone);
        TableRow row{labels[ours->position], run.name, result_cell(*ours), result_cell(*theirs), cell};
        for (const std::string& name : data) {
          row.push_back(reported_cell(our_values[ours->position], name));
          row.push_back(reported_cell(their_values[theirs->position], name));
        }
        sink(row);
      }
    }
  };
  return table;
}

std::vector<TableColumn> group_columns(const CaseGroups& groups) {
  return mapped(groups.axes(), [](const Axis& axis) {
    return TableColumn{.title = axis.title, .kind = TableColumn::Kind::kValue, .qualifier = "by"};
  });
}

TableRow group_labels(const CaseGroups& groups, const CaseGroups::Place& place) {
  TableRow labels;
  for (const std::size_t bin : place) labels.emplace_back(groups.axes()[labels.size()].labels[bin]);
  return labels;
}

// Programs get the plain verdict, so they need the failures that it leaves out.
Table group_list(const CaseGroups& groups, std::size_t baseline, const DataColumns& data, TableFormat format) {
  const bool is_for_people = format == TableFormat::kTable || format == TableFormat::kMarkdown;
  Table table{group_columns(groups)};
  table.columns.insert(table.columns.end(), {{"run", TableColumn::Kind::kText},
                                             {"cases"},
                                             {worth_title(groups.whole().metric())},
                                             {"failures"},
                                             {"difference"},
                                             {"verdict", TableColumn::Kind::kLabel}});
  if (!is_for_people) table.columns.insert(table.columns.end(), {{"new_failures"}, {"fixed_failures"}});
  for (const std::string& name : data) table.columns.push_back({"data." + name});
  table.make_rows = [&groups, baseline, &data, is_for_people](const RowSink& sink) {
    groups.each_group([&](const CaseGroups::Place& place, const Scoreboard& board) {
      add_group(sink, group_labels(groups, place), board, baseline, data, is_for_people);
    });
  };
  return table;
}

bool print_grids(std::ostream& out, const CaseGroups& groups, std::size_t baseline, TableFormat format) {
  constexpr std::size_t kWidestGrid = 20;
  if (groups.axes().size() != 2 || groups.axes()[1].labels.size() > kWidestGrid) return false;
  const Scoreboard& whole = groups.whole();
  const Axis& down = groups.axes()[0];
  const Axis& across = groups.axes()[1];
  std::vector<std::map<CaseGroups::Place, TableCell>> cells(whole.runs().size());
  groups.each_group([&](const CaseGroups::Place& place, const Scoreboard& board) {
    const Baseline against = board.baseline(baseline);
    for (std::size_t run = 0; run < cells.size(); ++run) {
      if (board.summary(run).cases == 0) continue;
      cells[run].emplace(place, run == baseline ? mean_in_grid(board.summary(run), board.metric())
                                                : difference_in_grid({against, board.runs()[run].sheet}));
    }
  });
  std::vector<std::size_t> order = whole.best_first();
  std::ranges::stable_partition(order, [&](std::size_t run) { return run == baseline; });
  const std::string& base = whole.runs()[baseline].run.name;
  for (const std::size_t run : order) {
    const std::string title =
        run == baseline ? fmt::format("{}: {} (cases)", base, worth_title(whole.metric()))
                        : fmt::format("{} against {}: difference (shared cases)", whole.runs()[run].run.name, base);
    out << (run == baseline ? "" : "\n")
        << (format == TableFormat::kMarkdown ? markdown_text(title) + "\n" : printable(title)) << '\n';
    Table grid{{{down.title + " \\ " + across.title, TableColumn::Kind::kLabel}}};
    for (const std::string& label : across.labels) grid.columns.push_back({label});
    for (const std::string& label : down.labels) grid.rows.emplace_back(grid.columns.size(), "").front() = label;
    for (const auto& [place, cell] : cells[run]) grid.rows[place[0]][1 + place[1]] = cell;
    print_table(out, grid, format);
  }
  return true;
}

}  // namespace ahc
