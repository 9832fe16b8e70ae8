// The table of `ahc runs` and of the dashboard.
#include <ctime>

#include "report/difference.hpp"
#include "report/run_text.hpp"
#include "report/score_table.hpp"
#include "stats/number_text.hpp"
#include "stats/sequential_test.hpp"
#include "support/format.hpp"

namespace ahc {
namespace {

std::string age_text(std::int64_t since) {
  constexpr std::array<std::pair<std::int64_t, char>, 3> kUnits{{{86'400, 'd'}, {3600, 'h'}, {60, 'm'}}};
  const std::int64_t seconds = std::max<std::int64_t>(std::time(nullptr) - since, 0);
  for (const auto& [length, unit] : kUnits) {
    if (seconds >= length) return fmt::format("{}{}", seconds / length, unit);
  }
  return fmt::format("{}s", seconds);
}

// The difference and the verdict.
std::array<TableCell, 2> against_best(const History& history, const RunScores& scores) {
  const auto& [run, sheet] = scores;
  const RunScores* const best = history.best();
  const TableCell none("-", std::nullopt);
  if (!run.is_comparable_with(history.like()))
    return {none, run.problem.name == history.like().problem.name ? "other tools" : "of " + run.problem.name};
  if (best == nullptr) return {none, none};
  if (best->run.id == run.id) return {TableCell(""), TableCell("best", Tint::kStrong)};
  const Difference difference({best->sheet, history.yardstick()}, sheet);
  if (difference.gain().pairs == 0) return {none, difference.verdict()};
  return {TableCell(difference.mean_text(), difference.mean()), difference.verdict()};
}

// What a reader must know before trusting the verdict.
std::string verdict_marks(const Run& run, const RunSummary& summary, const RunScores* best) {
  std::string marks = run.is_bundled ? ", bundled" : "";
  if (best != nullptr && !run.is_imported() && !best->run.is_imported() &&
      (run.conditions.limits != best->run.conditions.limits || run.conditions.work != best->run.conditions.work))
    marks += ", other limits";
  if (run.conditions.is_unscaled()) marks += ", unscaled";
  if (summary.late > 0) marks += fmt::format(", {} late", summary.late);
  return run.counts_for_best ? marks : marks + ", no-best";
}

using Cells = std::map<std::string, TableCell>;  // by the title of their column

Cells cells_of_run(const Run& run, const RunSummary& summary, TableFormat format) {
  TableCell cases = cases_cell(run, summary);
  const bool is_whole = summary.cases == run.planned || format == TableFormat::kTypedJson;
  cases.plain = is_whole ? std::to_string(summary.cases) : fmt::format("{}/{}", summary.cases, run.planned);
  TableCell mean(summary.total ? exact_quotient(*summary.total, summary.counted, 2) : "-");
  mean.text = with_separators(mean.plain);
  return {{"id", std::to_string(run.id)},
          {"name", run.name},
          {"problem", run.problem.name},
          {"created", created_text(run)},
          {"age", age_text(run.created)},
          {"cases", cases},
          {"planned", std::to_string(run.planned)},
          {"worktree", run.conditions.checkout.worktree},
          {"branch", run.conditions.checkout.branch},
          {"commit", run.conditions.checkout.commit},
          {"speed", fmt::format("{:.4g}", run.conditions.relative_speed())},
          {"mean", mean},
          {"failures", failures_cell(summary)},
          {"fails", failures_cell(summary)},
          {"max ms", slowest_cell(summary)},
          {"solver", solver_text(run)},
          {"experiment", prose_cell(experiment_text(run.conditions))},
          {"comment", prose_cell(run.comment)}};
}

// The cells in which a duel's row differs from those of its runs. None unless these are the two runs of a duel.
// Its cases are its own, so the figures that would compare it with other runs are left out.
std::optional<Cells> cells_of_duel(const History& history, const Run& one, const Run& other) {
  if (!one.conditions.has_fresh_seeds || !other.conditions.has_fresh_seeds) return std::nullopt;
  const auto [first, second] =
      std::pair(history.scores_of(one.id < other.id ? one : other), history.scores_of(one.id < other.id ? other : one));
  const std::vector<CaseGain> gains = Baseline(second.sheet, history.yardstick()).gains_of(first.sheet);
  if (gains.empty()) return std::nullopt;
  RunSummary both = summary_of(first.sheet, first.run.objective);
  const RunSummary of_second = summary_of(second.sheet, second.run.objective);
  both.failures += of_second.failures;
  both.late += of_second.late;
  both.slowest_ms = std::max(both.slowest_ms, of_second.slowest_ms);
  const std::optional<Side> side = winner_of_duel(gains);
  std::string verdict = "no winner";
  if (side) verdict = side == Side::kFirst ? "the first wins" : "the second wins";
  if (const RunScores* const best = history.best();
      best != nullptr && (best->run.id == one.id || best->run.id == other.id))
    verdict += fmt::format(", {} is best", best->run.id);
  return Cells{{"id", fmt::format("{}-{}", first.run.id, second.run.id)},
               {"name", first.run.name + " vs " + second.run.name},
               {"mean", "-"},
               {"relative", "-"},
               {"vs best", "-"},
               {"verdict", verdict + verdict_marks(first.run, both, nullptr)},
               {"fails", failures_cell(both)},
               {"max ms", slowest_cell(both)}};
}

void drop_blank_columns(std::vector<TableColumn>& columns, const std::vector<Cells>& rows,
                        const std::vector<Run>& runs) {
  const bool has_worktrees =
      std::ranges::any_of(runs, [](const Run& run) { return !run.conditions.checkout.worktree.empty(); });
  std::erase_if(columns, [&](const TableColumn& column) {
    const auto is_blank = [&](const Cells& cells) {
      return cells.at(column.title).text.empty() || (column.title == "branch" && !has_worktrees);
    };
    return column.kind == TableColumn::Kind::kText && std::ranges::all_of(rows, is_blank);
  });
}

}  // namespace

std::vector<TableColumn> leaderboard_columns(TableFormat format) {
  using enum TableColumn::Kind;
  if (format != TableFormat::kTable) {
    return {{"id"},
            {"name", kText},
            {"problem", kText},
            {"created"},
            {"cases"},
            {"mean"},
            {"failures"},
            {"solver", kText},
            {"comment", kText},
            {"relative"},
            {"vs best"},
            {"verdict", kLabel},
            {"experiment", kText},
            {"planned"},
            {"worktree", kText},
            {"branch", kText},
            {"commit", kText},
            {"speed"}};
  }
  return {{"id"},
          {"name", kText, 0, 12},
          {"age", kNumber, 3},
          {"cases"},
          {"mean", kNumber, 5},
          {"relative", kNumber, 2},
          {"vs best"},
          {"verdict", kLabel},
          {"fails"},
          {"max ms", kNumber, 4},
          {"branch", kText, 2, 12},
          {"experiment", kText, 1, 16},
          {"comment", kText, 0, 7}};
}

Leaderboard leaderboard(const Store& store, const History& history, const std::vector<Run>& runs, TableFormat format,
                        const DataColumns& data) {
  const auto comparable = filtered(runs, [&](const Run& run) { return run.is_comparable_with(history.like()); });
  Leaderboard shown{{leaderboard_columns(format)}, history.board(comparable)};
  std::vector<TableColumn>& columns = shown.table.columns;
  std::vector<Cells> rows;
  std::vector<RunSummary> summaries;
  for (std::size_t next = 0; const Run& run : runs) {
    const bool is_comparable = run.is_comparable_with(history.like());
    const RunScores scores = is_comparable ? shown.board.runs()[next] : RunScores{run, store.score_sheet(run)};
    RunSummary& summary = summaries.emplace_back(summary_of(scores.sheet, run.objective));
    if (is_comparable) summary.relative = shown.board.summary(next++).relative;
    auto [difference, verdict] = against_best(history, scores);
    verdict.text += verdict_marks(run, summary, is_comparable ? history.best() : nullptr);
    rows.push_back(cells_of_run(scores.run, summary, format));
    rows.back().insert({{"relative", relative_cell(summary.relative)}, {"vs best", difference}, {"verdict", verdict}});
  }
  if (format == TableFormat::kTable) drop_blank_columns(columns, rows, runs);
  for (std::size_t run = 0; run < rows.size(); ++run) {
    const bool may_join = format == TableFormat::kTable && run + 1 < runs.size();
    std::optional<Cells> duel = may_join ? cells_of_duel(history, runs[run], runs[run + 1]) : std::nullopt;
    if (duel) duel->merge(rows[run++]);
    TableRow& row = shown.table.rows.emplace_back();
    for (const TableColumn& column : columns) row.push_back((duel ? *duel : rows[run]).at(column.title));
    for (const std::string& name : data) row.push_back(duel ? "-" : data_cell(summaries[run], name));
  }
  for (const std::string& name : data) columns.push_back(data_column(name));
  return shown;
}

std::string shortened_list_note(std::size_t shown, std::size_t all) {
  return fmt::format("{} of {} runs are shown. For more, give -n N or --all.", shown, all);
}

}  // namespace ahc
