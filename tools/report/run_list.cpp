#include "report/run_list.hpp"

#include <algorithm>
#include <array>
#include <boost/algorithm/string/join.hpp>
#include <ctime>

#include "report/difference.hpp"
#include "report/run_text.hpp"
#include "stats/cautions.hpp"
#include "stats/number_text.hpp"
#include "support/format.hpp"
#include "workspace/run_names.hpp"

namespace ahc {
namespace {

TableCell cases_cell(const Run& run, const RunSummary& row) {
  if (row.cases == run.planned) return std::to_string(row.cases);
  return {fmt::format("{}/{}", row.cases, run.planned), Tint::kWarning};
}

constexpr std::size_t kRoomForNames = 100;  // with less, the verdict is brief, and a name only fills an empty comment
constexpr std::size_t kRoomForMeans = 120;

// Adds what a reader must know before trusting the verdict.
TableCell with_marks(const TableCell& verdict, const Run& run, const RunSummary& row, const RunScores* best,
                     std::size_t width) {
  std::vector<std::string> marks{width < kRoomForNames && verdict.text == kNoClearDifference ? "unclear"
                                                                                             : verdict.text};
  if (run.is_bundled) marks.emplace_back("bundled");
  if (best != nullptr && !run.is_imported() && !best->run.is_imported() &&
      (run.conditions.limits != best->run.conditions.limits || run.conditions.work != best->run.conditions.work))
    marks.emplace_back("other limits");
  if (row.late > 0) marks.push_back(fmt::format("{} late", row.late));
  if (!run.counts_for_best) marks.emplace_back("no-best");
  return {boost::join(marks, ", "), verdict.tint};
}

// The difference and the verdict.
std::array<TableCell, 2> against_best(const History& history, const RunScores& run) {
  const RunScores* const best = history.best();
  if (best == nullptr) return {"-", "-"};
  if (best->run.id == run.run.id) return {"", {"best", Tint::kStrong}};
  const Difference difference({best->sheet, history.yardstick()}, run.sheet);
  return {difference.gain().pairs > 0 ? difference.mean_text() : "-", difference.verdict()};
}

// A run of another problem, or with other tools, has only its own figures.
TableRow leaderboard_row(const Store& store, const History& history, const Run& last, const Run& run, std::size_t width,
                         const DataColumns& data) {
  const bool is_current = run.is_comparable_with(last);
  const RunScores scores = is_current ? history.scores_of(run) : RunScores{run, store.score_sheet(run)};
  const RunSummary summary =
      summary_of(scores.sheet, is_current ? history.yardstick() : Yardstick(run.objective, Metric::kAbsolute));
  const std::string stranger = run.problem.name == last.problem.name ? "other tools" : "of " + run.problem.name;
  const auto [difference, verdict] =
      is_current ? against_best(history, scores) : std::array<TableCell, 2>{"-", stranger};
  const std::string mean = summary.total ? with_separators(exact_quotient(*summary.total, summary.counted, 2)) : "-";
  TableRow row{std::to_string(run.id),
               width >= kRoomForNames ? run.name : "",
               age_text(run.created),
               cases_cell(run, summary),
               width >= kRoomForMeans ? mean : "",
               relative_cell(is_current ? summary.relative : std::nullopt),
               difference,
               with_marks(verdict, run, summary, is_current ? history.best() : nullptr, width),
               failures_cell(summary),
               slowest_cell(summary)};
  for (const std::string& name : data) row.push_back(data_cell(summary, name));
  row.push_back(width < kRoomForNames && run.comment.empty() ? TableCell(run.name) : prose_cell(run.comment));
  return row;
}

void drop_empty_columns(Table& table) {
  for (auto column = std::ssize(table.columns) - 1; column >= 0; --column) {
    if (std::ranges::any_of(table.rows, [&](const TableRow& row) { return !row[column].text.empty(); })) continue;
    table.columns.erase(table.columns.begin() + column);
    for (TableRow& row : table.rows) row.erase(row.begin() + column);
  }
}

}  // namespace

std::string age_text(std::int64_t since) {
  constexpr std::array<std::pair<std::int64_t, char>, 3> kUnits{{{86'400, 'd'}, {3600, 'h'}, {60, 'm'}}};
  const std::int64_t seconds = std::max<std::int64_t>(std::time(nullptr) - since, 0);
  for (const auto& [length, unit] : kUnits) {
    if (seconds >= length) return fmt::format("{}{}", seconds / length, unit);
  }
  return fmt::format("{}s", seconds);
}

Table run_list(const Store& store, std::size_t count) {
  constexpr auto kText = TableColumn::Kind::kText;
  Table table{{{"id"},
               {"name", kText},
               {"problem", kText, 2},
               {"created", TableColumn::Kind::kNumber, 3},
               {"cases"},
               {"mean"},
               {"failures"},
               {"solver", kText, 4},
               {"comment", kText, 1}}};
  for (const Run& run : recent_and_best(store.runs_and_tables_of_bests(), count, nullptr)) {
    const RunSummary row = summary_of(store.score_sheet(run), {run.objective, Metric::kAbsolute});
    table.rows.push_back({std::to_string(run.id), run.name, run.problem.name, created_text(run), cases_cell(run, row),
                          row.total ? exact_quotient(*row.total, row.counted, 2) : "-", failures_cell(row),
                          solver_text(run), run.comment});
  }
  return table;
}

Table leaderboard_table(const Store& store, const History& history, const Run& last, const std::vector<Run>& shown,
                        std::size_t width, const DataColumns& data) {
  using enum TableColumn::Kind;
  constexpr std::size_t kShortText = 7;
  Table table{{{"id"},
               {"name", kText, 0, kShortText},
               {"age", kNumber, 1},
               {"cases"},
               {"mean", kNumber, 3},
               {"relative"},
               {"vs best"},
               {"verdict", kLabel},
               {"fails"},
               {"max ms", kNumber, 2}}};
  for (const std::string& name : data) table.columns.push_back({name});
  table.columns.push_back({"comment", kText, 0, kShortText});
  for (const Run& run : shown) table.rows.push_back(leaderboard_row(store, history, last, run, width, data));
  drop_empty_columns(table);
  return table;
}

Scoreboard board_of_leaderboard(const History& history, const Run& last, std::vector<Run> shown) {
  std::erase_if(shown, [&](const Run& run) { return !run.is_comparable_with(last); });
  return history.board(shown);
}

std::string leaderboard(const Workspace& workspace, const Store& store, std::size_t count, const DataColumns& data) {
  const std::vector<Run> all = store.runs();
  const History history = history_of(workspace, store, all.back());
  const std::vector<Run> shown = recent_and_best(all, count, history.best());
  const Scoreboard board = board_of_leaderboard(history, all.back(), shown);
  check_data_columns(board, data);
  const std::size_t width = terminal_width(Stream::kOutput).value_or(kAnyWidth);
  std::string text = render(leaderboard_table(store, history, all.back(), shown, width, data));
  for (const std::string& caution : cautions_on_conditions(board)) text += caution + "\n";
  if (shown.size() < all.size()) text += shortened_list_note(shown.size(), all.size()) + "\n";
  return text;
}

std::string shortened_list_note(std::size_t shown, std::size_t all) {
  return fmt::format("{} of {} runs are shown. For more, give -n N or --all.", shown, all);
}

}  // namespace ahc
