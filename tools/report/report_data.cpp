#include "report/report_data.hpp"

#include <array>
#include <cmath>
#include <unordered_map>

#include "report/difference.hpp"
#include "report/run_text.hpp"
#include "report/score_table.hpp"
#include "stats/cautions.hpp"
#include "stats/quartiles.hpp"
#include "stats/selection.hpp"
#include "support/format.hpp"
#include "support/json.hpp"
#include "support/shell.hpp"

namespace ahc {
namespace {

// Comparing every run with every other is quadratic, so past this many the page offers only the one baseline.
constexpr std::size_t kMostBaselines = 30;

// Digits that no plot can show would make up most of the file.
nlohmann::json rounded_for_plot(double value, double parts) { return std::round(value * parts) / parts; }

// Shares are plotted as percentages, as the tables write them.
double plotted_unit(Metric metric) { return is_percentage(metric) ? 100 : 1; }

nlohmann::json report_table(const Table& table) {
  constexpr std::array kTintNames{"", "good", "bad", "warning", "strong"};
  nlohmann::json result{{"rows", nlohmann::json::array()}};
  for (const TableColumn& column : table.columns) {
    result["columns"].push_back({{"title", column.title}, {"isNumber", column.kind == TableColumn::Kind::kNumber}});
  }
  for (const std::vector<TableCell>& cells : table.rows) {
    nlohmann::json& row = result["rows"].emplace_back();
    for (const TableCell& cell : cells) row.push_back({cell.text, kTintNames.at(static_cast<std::size_t>(cell.tint))});
  }
  return result;
}

nlohmann::json report_comparison(const Scoreboard& board, std::size_t baseline) {
  const double unit = plotted_unit(board.metric());
  const Baseline against = board.baseline(baseline);
  nlohmann::json differences = nlohmann::json::array();
  for (const std::size_t run : board.best_first()) {
    if (run == baseline) continue;
    const Difference difference(against, board.runs()[run].sheet);
    if (difference.gain().pairs == 0) continue;
    const Interval interval = difference.interval().value_or(Interval{difference.mean(), difference.mean()});
    differences.push_back({{"run", run},
                           {"mean", unit * difference.mean()},
                           {"interval", {unit * interval.low, unit * interval.high}},
                           {"verdict", difference.verdict().plain},
                           {"words", difference.verdict().text}});
  }
  return {
      {"baseline", baseline}, {"table", report_table(difference_table(board, baseline))}, {"differences", differences}};
}

// A run's results, by case. Scores are text, since a script's numbers are exact only up to 2^53.
nlohmann::json report_results(const std::vector<ReportCase>& cases, std::size_t run) {
  constexpr double kPercentParts = 1e4;
  constexpr double kMillisecondParts = 10;
  nlohmann::json results{{"messages", nlohmann::json::object()}};
  std::vector<double> scores;
  std::vector<double> percentages;
  for (const ReportCase& column : cases) {
    const std::optional<ReportEntry>& entry = column.entries[run];
    const bool has_relative = entry && entry->relative;
    const double percentage = has_relative ? 100 * *entry->relative : 0;
    if (has_relative) percentages.push_back(percentage);
    if (entry && entry->score.has_score) scores.push_back(static_cast<double>(entry->score.points));
    if (column.messages.contains(run))
      results["messages"][std::to_string(&column - cases.data())] = column.messages.at(run);
    results["outcomes"].push_back(entry ? result_cell(entry->score).text : "");
    // Only the best may show as 100%.
    const double shown = percentage < 100 ? std::min(percentage, 100 - 1.0 / kPercentParts) : percentage;
    results["relative"].push_back(has_relative ? rounded_for_plot(shown, kPercentParts) : nlohmann::json());
    results["ms"].push_back(rounded_for_plot(entry ? entry->wall_ms : 0, kMillisecondParts));
  }
  results["quartiles"] = {{"score", or_null(quartiles_of(scores))}, {"relative", or_null(quartiles_of(percentages))}};
  return results;
}

nlohmann::json report_run(const Scoreboard& board, const std::vector<ReportCase>& cases, std::size_t index) {
  const Run& run = board.runs()[index].run;
  const std::optional<double> worth = board.summary(index).by(board.metric());
  const bool shows_progress = worth && !run.conditions.has_fresh_seeds;
  nlohmann::json result = report_results(cases, index);
  result.update({{"id", run.id},
                 {"name", run.name},
                 {"comment", run.comment},
                 {"solver", solver_text(run)},
                 {"created", created_text(run)},
                 {"worth", shows_progress ? nlohmann::json(*worth * plotted_unit(board.metric())) : nlohmann::json()},
                 {"worthText", worth_text(board.metric(), worth)}});
  return result;
}

nlohmann::json report_inputs(const Store& store, const FeatureReader& features, const std::vector<ReportCase>& cases) {
  nlohmann::json inputs = nlohmann::json::array();
  for (const ReportCase& column : cases) {
    const CaseRef& input = column.input;
    inputs.push_back({{"label", input.label()},
                      {"description", input.description()},
                      {"option", (input.seed ? "--seed " : "--case ") + shell_quote(input.label())},
                      {"features", store.features(input.id, features)}});
  }
  return inputs;
}

}  // namespace

std::vector<ReportCase> report_cases(const Store& store, const Scoreboard& board) {
  const std::size_t run_count = board.runs().size();
  std::vector<ReportCase> cases;
  // Two seeds may give one input, and each keeps its own column.
  std::unordered_map<std::string, std::size_t> column_of;
  for (std::size_t run = 0; run < run_count; ++run) {
    for (const CaseResult& entry : results_behind(store, board.runs()[run]).cases) {
      const auto [found, is_new] =
          column_of.try_emplace(fmt::format("{} {}", entry.input.id, entry.input.label()), cases.size());
      if (is_new) cases.push_back({entry.input, std::vector<std::optional<ReportEntry>>(run_count)});
      ReportCase& column = cases[found->second];
      column.entries[run] = {CaseScore(entry.result, entry), entry.result.usage.wall_ms,
                             board.yardstick().relative(entry)};
      if (entry.result.verdict != Verdict::kAccepted) column.messages[run] = entry.result.message;
    }
  }
  return cases;
}

nlohmann::json report_json(const Store& store, const FeatureReader& features, const Scoreboard& board,
                           const std::vector<ReportCase>& cases, std::size_t baseline) {
  nlohmann::json report{{"metric", kMetricNames[board.metric()]},
                        {"isHigherBetter", direction_of(board.metric(), board.objective()) > 0},
                        {"cautions", comparison_cautions(board)},
                        {"table", report_table(summary_table(board))},
                        {"bestFirst", board.best_first()},
                        {"baseline", baseline},
                        {"cases", report_inputs(store, features, cases)}};
  for (const std::size_t run : board.best_first()) {
    if (run == baseline || board.runs().size() <= kMostBaselines) {
      report["comparisons"].push_back(report_comparison(board, run));
    }
  }
  for (std::size_t run = 0; run < board.runs().size(); ++run) report["runs"].push_back(report_run(board, cases, run));
  return report;
}

}  // namespace ahc
