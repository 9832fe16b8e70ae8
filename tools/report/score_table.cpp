#include "report/score_table.hpp"

#include "report/difference.hpp"
#include "stats/cautions.hpp"
#include "stats/number_text.hpp"
#include "support/format.hpp"

namespace ahc {
namespace {

constexpr auto kTextColumn = TableColumn::Kind::kText;
constexpr auto kNumberColumn = TableColumn::Kind::kNumber;

std::string mean_text(const RunSummary& row, Metric metric, int decimals) {
  if (!row.by(metric)) return "-";
  if (metric == Metric::kAbsolute) return with_separators(exact_quotient(*row.total, row.counted, decimals));
  if (metric == Metric::kLog) return fmt::format("{:.{}f}", *row.log, decimals);
  return fmt::format("{:.{}f}%", 100 * *row.by(metric), decimals);
}

// The fewest that show every difference there is between the runs' means.
int telling_decimals(const Scoreboard& board, Metric metric) {
  // Equal ranks can differ by the rounding of each case's, which more decimals would show.
  const int most_decimals = metric == Metric::kRank ? 4 : 7;
  const auto distinct_with = [&](int decimals) {
    std::set<std::string> texts;
    for (std::size_t run = 0; run < board.runs().size(); ++run)
      texts.insert(mean_text(board.summary(run), metric, decimals));
    return texts.size();
  };
  int decimals = metric == Metric::kLog ? 4 : 2;
  while (distinct_with(decimals) < distinct_with(most_decimals)) ++decimals;
  return decimals;
}

std::string whole_text(std::optional<WideScore> value) { return value ? with_separators(exact_quotient(*value)) : "-"; }

std::string milliseconds_text(double ms) { return fmt::format("{:.{}f}", ms, ms < 100 ? 1 : 0); }

// A reported name ROW__COLUMN is a cell of a table, as in the library's report of a search.
constexpr std::string_view kCellMark = "__";

// The newest run's come first, since they are what the user is looking at now.
DataColumns reported_names(const Scoreboard& board) {
  std::map<RunId, const SheetTotals*, std::greater<>> newest_first;
  for (const auto& [run, sheet] : board.runs()) newest_first[run.id] = &sheet.totals;
  DataColumns names;
  std::set<std::string_view> seen;
  for (const auto& [id, totals] : newest_first) {
    for (const std::string& name : totals->reported_order) {
      if (seen.insert(name).second) names.push_back(name);
    }
  }
  return names;
}

DataColumns names_shown_unasked(const Scoreboard& board) {
  constexpr std::size_t kMost = 3;
  DataColumns names = reported_names(board);
  std::erase_if(names, [](const std::string& name) { return name.find(kCellMark) != std::string::npos; });
  names.resize(std::min(names.size(), kMost));
  return names;
}

// The means of a run's cells. Rows with the same columns share a table.
std::string reported_tables(const std::string& run, const RunSummary& summary, TableFormat format) {
  using Row = std::pair<std::string, DataColumns>;
  std::vector<Row> rows;
  for (const std::string& name : summary.reported_order) {
    const std::size_t mark = name.rfind(kCellMark);
    if (mark == std::string::npos) continue;
    auto row = std::ranges::find(rows, name.substr(0, mark), &Row::first);
    if (row == rows.end()) row = rows.insert(row, {name.substr(0, mark), {}});
    row->second.push_back(name.substr(mark + kCellMark.size()));
  }
  std::map<DataColumns, Table> tables;
  for (const auto& [name, columns] : rows) {
    Table& table = tables.try_emplace(columns, Table{{{"mean of " + run, TableColumn::Kind::kLabel}}}).first->second;
    TableRow& cells = table.rows.emplace_back(TableRow{name});
    for (const std::string& column : columns) {
      if (table.rows.size() == 1) table.columns.push_back(data_column(column));
      cells.push_back(data_cell(summary, concat({name, kCellMark, column})));
    }
  }
  std::string text;
  for (const auto& [columns, table] : tables) text += "\n" + render(table, format);
  return text;
}

// Among experiments with one solver, the title says nothing about which conditions are better.
bool is_behind_its_own_solver(const Scoreboard& board, const Run& run) {
  const Run& leader = board.runs()[board.best_first().front()].run;
  return relevance_of(run) < Relevance::kContest && leader.solver_id == run.solver_id &&
         !have_same_conditions(leader, run);
}

TableCell marks_of(const Scoreboard& board, std::size_t run) {
  const bool is_bundled = board.runs()[run].run.is_bundled;
  if (!board.is_best(run) || is_behind_its_own_solver(board, board.runs()[run].run))
    return is_bundled ? "bundled" : "-";
  return {is_bundled ? "best, bundled" : "best", Tint::kStrong};
}

}  // namespace

void check_data_columns(const Scoreboard& board, const DataColumns& data) {
  DataColumns reported = reported_names(board);
  reported.insert(reported.end(), {"wall_ms", "time"});
  for (const std::string& name : data) {
    if (std::ranges::count(reported, name) == 0)
      throw InputError({"--data"}, unknown_name("reported number", name, reported));
  }
}

std::optional<double> time_column(const std::string& name, double ms) {
  return name == "wall_ms" || name == "time" ? std::optional(name == "time" ? ms / 1e3 : ms) : std::nullopt;
}

TableColumn data_column(const std::string& name) { return {.title = name, .qualifier = "data"}; }

TableCell data_cell(const RunSummary& row, const std::string& name) {
  const auto found = row.reported.find(name);
  const auto mean = found != row.reported.end() ? found->second.value() : time_column(name, row.mean_ms());
  if (!mean) return {"-", mean};
  const bool is_long = std::abs(*mean) >= 1e3 && std::abs(*mean) < 1e18;
  return {is_long ? with_separators(fmt::format("{:.0f}", *mean)) : fmt::format("{:.4g}", *mean), mean};
}

Table summary_table(const Scoreboard& board, const DataColumns& data) {
  const std::vector<std::size_t> order = board.best_first();
  const bool is_alone = order.size() == 1;
  Table table{{{"run", kTextColumn}}};
  for (const std::size_t run : order) table.rows.push_back({board.runs()[run].run.name});
  const auto add = [&](const std::string& title, int expendable, const auto& cell_of) {
    table.columns.push_back({title, kNumberColumn, expendable});
    for (std::size_t row = 0; row < order.size(); ++row)
      table.rows[row].emplace_back(cell_of(board.summary(order[row])));
  };
  const auto add_means = [&](const std::string& title, int expendable, Metric metric) {
    const int decimals = telling_decimals(board, metric);
    add(title, expendable, [&](const RunSummary& row) { return mean_text(row, metric, decimals); });
  };
  table.columns.push_back({"cases", kNumberColumn, 2});
  for (std::size_t row = 0; row < order.size(); ++row) {
    const RunSummary& summary = board.summary(order[row]);
    table.rows[row].push_back(board.is_whole() ? cases_cell(board.runs()[order[row]].run, summary)
                                               : std::to_string(summary.cases));
  }
  add("total", 5, [](const RunSummary& row) { return whole_text(row.total); });
  add_means("mean", 0, Metric::kAbsolute);
  add("min", 6, [](const RunSummary& row) { return whole_text(row.minimum); });
  if (board.objective() == Objective::kMinimise)  // there it is the worst case
    add("max", 6, [](const RunSummary& row) { return whole_text(row.maximum); });
  add_means("relative", 0, Metric::kRelative);
  if (board.metric() == Metric::kLog) {
    add_means("log", 0, Metric::kLog);
  } else if (!is_alone) {
    add_means("rank", board.metric() == Metric::kRank ? 0 : 9, Metric::kRank);
  }
  if (!is_alone) add("wins", 4, [](const RunSummary& row) { return std::to_string(row.wins); });
  add("failures", 0, &failures_cell);
  add("mean ms", 7, [](const RunSummary& row) { return milliseconds_text(row.mean_ms()); });
  add("max ms", 1, &slowest_cell);
  add("MiB", 8, [](const RunSummary& row) { return fmt::format("{:.1f}", static_cast<double>(row.peak_kib) / 1024); });
  for (const std::string& name : data.empty() ? names_shown_unasked(board) : data) {
    table.columns.emplace_back(data_column(name)).expendable = data.empty() ? 10 : 0;
    for (std::size_t row = 0; row < order.size(); ++row)
      table.rows[row].push_back(data_cell(board.summary(order[row]), name));
  }
  if (is_alone) return table;
  table.columns.push_back({"mark"});
  for (std::size_t row = 0; row < order.size(); ++row) table.rows[row].push_back(marks_of(board, order[row]));
  return table;
}

Table difference_table(const Scoreboard& board, std::size_t baseline) {
  const Metric metric = board.metric();
  Table table{{{"against " + board.runs()[baseline].run.name, kTextColumn},
               {"shared", kNumberColumn, 2},
               {metric == Metric::kAbsolute ? "difference" : kMetricNames[metric] + " difference"},
               {"95% interval", kNumberColumn, 1},
               {"win-tie-loss", kNumberColumn, 3},
               {"verdict", TableColumn::Kind::kLabel}}};
  const Baseline against = board.baseline(baseline);
  for (const std::size_t index : board.best_first()) {
    if (index == baseline) continue;
    const Difference difference(against, board.runs()[index].sheet);
    const PairedGain& gain = difference.gain();
    table.rows.push_back({board.runs()[index].run.name, std::to_string(gain.pairs),
                          gain.pairs > 0 ? difference.mean_text() : "-", difference.interval_text(),
                          fmt::format("{}-{}-{}", gain.wins, gain.ties, gain.losses), difference.verdict()});
  }
  return table;
}

std::string score_report(const Scoreboard& board, std::size_t baseline, TableFormat format, const DataColumns& data) {
  if (format == TableFormat::kJson || format == TableFormat::kTypedJson) return scores_as_json(board, baseline);
  if (format == TableFormat::kCsv) return scores_as_csv(board, baseline, data);
  std::string text = render(summary_table(board, data), format);
  if (board.runs().size() > 1) text += "\n" + render(difference_table(board, baseline), format);
  for (const std::size_t run : board.best_first())
    text += reported_tables(board.runs()[run].run.name, board.summary(run), format);
  const char* separator = "\n";
  for (const std::string& caution : comparison_cautions(board)) {
    text += std::exchange(separator, "") +
            (format == TableFormat::kMarkdown ? markdown_text(caution) : printable(caution)) + "\n";
  }
  return text;
}

std::string sweep_sentence(const Scoreboard& board, const SpeedSweep& sweep) {
  if (sweep.seems_ignored)
    return "The solver did not run longer, so it may ignore --work and --time-limit. To see what speed gains, use "
           "--speed.";
  const Difference gain(sweep.doubling, Metric::kRelative, board.objective());
  return fmt::format("From {} to {}, twice the speed gains {} ({}).", board.runs()[sweep.points.front().run].run.name,
                     board.runs()[sweep.points.back().run].run.name, gain.mean_text(),
                     gain.interval() ? gain.interval_text() : "too few cases for an interval");
}

std::string worth_text(Metric metric, std::optional<double> worth) {
  if (!worth) return "-";
  if (is_percentage(metric)) return fmt::format("{:.3f}%", 100 * *worth);
  return with_separators(fmt::format("{:.{}f}", *worth, metric == Metric::kLog ? 5 : 2));
}

TableCell relative_cell(std::optional<double> relative) {
  constexpr double kJustBelowOne = 0.9999;
  if (!relative) return {"-", relative};
  return {fmt::format("{:.2f}%", 100 * (*relative < 1 ? std::min(*relative, kJustBelowOne) : *relative)), relative};
}

TableCell cases_cell(const Run& run, const RunSummary& row) {
  if (row.cases >= run.planned) return std::to_string(row.cases);
  return {fmt::format("{} of {}", row.cases, run.planned), Tint::kWarning};
}

TableCell failures_cell(const RunSummary& row) {
  return {std::to_string(row.failures), row.failures > 0 ? Tint::kBad : Tint::kNone};
}

TableCell slowest_cell(const RunSummary& row) {
  return {milliseconds_text(row.slowest_ms), row.late > 0 ? Tint::kWarning : Tint::kNone};
}

TableCell result_cell(const CaseScore& entry) {
  if (entry.has_score) return std::to_string(entry.points);
  return {kVerdictNames[entry.verdict], entry.is_failure() ? Tint::kBad : Tint::kNone};
}

}  // namespace ahc
