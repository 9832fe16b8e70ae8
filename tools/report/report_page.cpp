#include "report/report_page.hpp"

#include <numeric>

#include "report/difference.hpp"
#include "report/report_pictures.hpp"
#include "report/run_text.hpp"
#include "report/score_table.hpp"
#include "stats/cautions.hpp"
#include "stats/number_text.hpp"
#include "support/format.hpp"
#include "support/shell.hpp"

namespace ahc {
namespace {

// The cases of all the runs, in the order in which they first appear.
std::vector<ReportCase> report_cases(const Store& store, const Scoreboard& board) {
  const std::size_t run_count = board.runs().size();
  std::vector<ReportCase> cases;
  // Two seeds may give one input, and each keeps its own column.
  std::unordered_map<std::string, std::size_t> column_of;
  for (std::size_t run = 0; run < run_count; ++run) {
    std::vector<CaseResult> results = results_behind(store, board.runs()[run]).cases;
    std::unordered_map<std::int64_t, std::size_t> column_at;  // by position
    for (const CaseResult& entry : results) {
      const auto [found, is_new] =
          column_of.try_emplace(fmt::format("{} {}", entry.input.id, entry.input.label()), cases.size());
      if (is_new) cases.push_back({entry.input, std::vector<std::optional<ReportEntry>>(run_count)});
      column_at[entry.position] = found->second;
    }
    sort_worst_first(results, board.yardstick());
    for (std::size_t place = 0; place < results.size(); ++place) {
      const CaseResult& entry = results[place];
      ReportCase& column = cases[column_at[entry.position]];
      column.entries[run] = {CaseScore(entry.result, entry), entry.result.usage.wall_ms,
                             board.yardstick().relative(entry), place};
      if (entry.result.verdict != Verdict::kAccepted) column.messages[run] = entry.result.message;
    }
  }
  return cases;
}

// Empty if its mean can be set against the leader's.
std::string why_no_record(const RunScores& run, const RunScores& leader, const Baseline& leaders_cases) {
  if (!run.run.counts_for_best) return "excluded from the best scores";
  if (relevance_of(run.run) < relevance_of(leader.run))
    return "an experiment with " + experiment_text(run.run.conditions);
  const std::vector<CaseScore>& cases = run.sheet.cases;
  const bool has_same_cases =
      cases.size() == leader.sheet.cases.size() &&
      std::ranges::all_of(cases, [&](const CaseScore& entry) { return leaders_cases.find(entry.id) != nullptr; });
  return has_same_cases ? "" : "not on the same cases as " + leader.run.name;
}

// Comparing every run with every other is quadratic, so past this many the page offers only the one baseline.
constexpr std::size_t kMostBaselines = 30;

// Digits that no plot can show would make up most of the file.
nlohmann::json rounded_for_plot(double value, double parts) { return std::round(value * parts) / parts; }

// Of a report on two runs: the other one against the baseline, with the largest losses first and ties last.
nlohmann::json case_differences(const Store& store, const Scoreboard& board, std::size_t baseline) {
  const Table gains = per_case_table(store, board, baseline);
  Table losses{gains.columns};
  gains.each_row([&](const TableRow& row) { losses.rows.push_back(row); });
  std::ranges::reverse(losses.rows);
  std::ranges::stable_partition(losses.rows, [](const TableRow& row) {
    constexpr std::size_t kScore = 2;  // the baseline's follows
    return row[kScore].text != row[kScore + 1].text;
  });
  const auto id_of = [&](std::size_t run) { return std::to_string(board.runs()[run].run.id); };
  return linked_table_json(losses, "case",
                           {{"run", id_of(1 - baseline)}, {"beside", id_of(baseline)}, {"from", "cases"}});
}

nlohmann::json worst_cases(const Store& store, const Scoreboard& board) {
  RunResults results = results_behind(store, board.runs().front());
  sort_worst_first(results.cases, board.yardstick());
  return linked_table_json(case_table(results.cases, board.yardstick()), "case",
                           {{"run", std::to_string(results.run.id)}, {"from", "cases"}});
}

nlohmann::json failures_json(const Scoreboard& board, const std::vector<ReportCase>& cases) {
  constexpr std::size_t kMostListed = 1000;
  constexpr auto kText = TableColumn::Kind::kText;
  Table table{{{"case"}, {"run", kText}, {"verdict", kText}, {"cause", kText}}};
  std::vector<RunId> owners;
  std::size_t count = 0;
  for (const std::size_t run : board.best_first()) {
    for (const ReportCase& column : cases) {
      if (!column.messages.contains(run) || ++count > kMostListed) continue;
      owners.push_back(board.runs()[run].run.id);
      table.rows.push_back({column.input.label(), board.runs()[run].run.name, result_cell(column.entries[run]->score),
                            column.messages.at(run)});
    }
  }
  nlohmann::json listed = linked_table_json(table, "case", {{"from", "failures"}});
  for (std::size_t row = 0; row < owners.size(); ++row) listed["links"][row]["run"] = std::to_string(owners[row]);
  return {{"count", count}, {"table", listed}};
}

nlohmann::json report_comparison(const Scoreboard& board, std::size_t baseline) {
  const double unit = plotted_unit(board.metric());
  const Baseline against = board.baseline(baseline);
  nlohmann::json differences = nlohmann::json::array();
  for (const std::size_t run : board.best_first()) {
    if (run == baseline) continue;
    const Difference difference(against, board.runs()[run].sheet);
    if (difference.gain().pairs == 0) continue;
    const std::optional<Interval> ends = difference.interval();
    differences.push_back(
        {{"run", run},
         {"mean", unit * difference.mean()},
         {"interval", ends ? std::vector{unit * ends->low, unit * ends->high} : std::vector<double>()},
         {"verdict", difference.verdict().plain},
         {"words", difference.verdict().text}});
  }
  return {
      {"baseline", baseline}, {"table", table_json(difference_table(board, baseline))}, {"differences", differences}};
}

// The least value, the three quartiles and the greatest, or null. A quartile between two values is interpolated.
nlohmann::json quartiles_of(std::vector<double> values) {
  std::ranges::sort(values);
  nlohmann::json quartiles;
  for (std::size_t quarter = 0; quarter <= 4 && !values.empty(); ++quarter) {
    const double place = static_cast<double>((values.size() - 1) * quarter) / 4;
    const auto below = static_cast<std::size_t>(place);
    quartiles.push_back(std::lerp(values[below], values[std::min(below + 1, values.size() - 1)], std::fmod(place, 1)));
  }
  return quartiles;
}

// A run with its results, by case. Scores are text, since a script's numbers are exact only up to 2^53.
nlohmann::json report_run(const Scoreboard& board, const std::vector<ReportCase>& cases, std::size_t run) {
  constexpr double kPercentParts = 1e4;
  constexpr double kMillisecondParts = 10;
  const Run& labels = board.runs()[run].run;
  nlohmann::json results{{"id", labels.id}, {"name", labels.name}, {"comment", labels.comment}};
  results.update({{"failures", board.summary(run).failures}, {"messages", nlohmann::json::object()}});
  for (const char* list : {"outcomes", "relative", "ms", "places"}) results[list] = nlohmann::json::array();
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
    results["places"].push_back(entry ? entry->place : cases.size());
    results["ms"].push_back(rounded_for_plot(entry ? entry->wall_ms : 0, kMillisecondParts));
  }
  results["quartiles"] = {{"score", quartiles_of(scores)}, {"relative", quartiles_of(percentages)}};
  return results;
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

nlohmann::json sweeps_json(const Scoreboard& board) {
  nlohmann::json sweeps = nlohmann::json::array();
  for (const SpeedSweep& sweep : speed_sweeps(board)) {
    nlohmann::json points = nlohmann::json::array();
    for (const auto& [run, speed, gain] : sweep.points)
      points.push_back({{"x", speed}, {"y", 100 * gain}, {"note", board.runs()[run].run.name}});
    sweeps.push_back({{"sentence", sweep_sentence(board, sweep)}, {"points", points}});
  }
  return sweeps;
}

nlohmann::json report_of_cases(const Store& store, const FeatureReader& features, const Scoreboard& board,
                               const std::vector<ReportCase>& cases, std::size_t baseline) {
  nlohmann::json report{{"metric", kMetricNames[board.metric()]},
                        {"isHigherBetter", direction_of(board.metric(), board.objective()) > 0},
                        {"isHigherScoreBetter", board.objective() == Objective::kMaximise},
                        {"failures", failures_json(board, cases)},
                        {"progress", progress_json(board)},
                        {"sweeps", sweeps_json(board)},
                        {"baseline", baseline},
                        {"cases", report_inputs(store, features, cases)}};
  report.update(scores_json(board, baseline));
  const std::size_t run_count = board.runs().size();
  for (std::size_t run = 0; run < run_count; ++run) {
    report["runs"].push_back(report_run(board, cases, run));
    if (run_count <= 2)
      report["caseTables"].push_back(run_count == 1 ? worst_cases(store, board) : case_differences(store, board, run));
  }
  return report;
}

}  // namespace

nlohmann::json table_json(const Table& table) {
  constexpr std::array kTintNames{"", "good", "bad", "warning", "strong"};
  nlohmann::json result{{"rows", nlohmann::json::array()}};
  for (const TableColumn& column : table.columns) {
    result["columns"].push_back({{"title", column.title}, {"isNumber", column.kind == TableColumn::Kind::kNumber}});
  }
  table.each_row([&](const TableRow& cells) {
    nlohmann::json& row = result["rows"].emplace_back();
    for (const TableCell& cell : cells) row.push_back({cell.text, kTintNames.at(static_cast<std::size_t>(cell.tint))});
  });
  return result;
}

nlohmann::json linked_table_json(const Table& table, const std::string& key, KeyValues changes, std::size_t column) {
  nlohmann::json result = table_json(table);
  result["linkColumn"] = column;
  for (const nlohmann::json& row : result["rows"]) {
    changes[key] = row.front().front().get<std::string>();
    result["links"].push_back(changes);
  }
  return result;
}

nlohmann::json progress_json(const std::vector<ProgressPoint>& points, const std::string& title, int direction) {
  nlohmann::json plotted = nlohmann::json::array();
  std::optional<double> record;
  for (const auto& [name, worth, note, counts] : points) {
    if (counts && worth && (!record || direction * *worth > direction * *record)) record = worth;
    plotted.push_back(
        {{"name", name}, {"worth", or_null(worth)}, {"note", note}, {"counts", counts}, {"record", or_null(record)}});
  }
  return {{"title", title}, {"isHigherBetter", direction > 0}, {"points", plotted}};
}

nlohmann::json progress_json(const Scoreboard& board) {
  const Metric metric = board.metric();
  const std::size_t leader = board.leader();
  const Baseline leaders_cases = board.baseline(leader);
  std::vector<std::size_t> order(board.runs().size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(
      order, {}, [&](std::size_t run) { return std::pair(board.runs()[run].run.created, board.runs()[run].run.id); });
  std::vector<ProgressPoint> points;
  for (const std::size_t index : order) {
    const Run& run = board.runs()[index].run;
    const RunSummary& summary = board.summary(index);
    const std::optional<double> worth = summary.by(metric);
    if (run.conditions.has_fresh_seeds || (!worth && summary.failures == 0)) continue;
    const std::string objection = why_no_record(board.runs()[index], board.runs()[leader], leaders_cases);
    std::vector<std::string> facts{worth ? worth_text(metric, worth) : "no mean",
                                   counted(summary.cases, "case"),
                                   summary.failures > 0 ? counted(summary.failures, "failure") : "",
                                   objection,
                                   created_text(run),
                                   run.comment};
    std::erase(facts, "");
    points.push_back({run.name, worth ? std::optional(*worth * plotted_unit(metric)) : std::nullopt,
                      fmt::format("{}: {}", run.name, fmt::join(facts, ", ")), objection.empty()});
  }
  return progress_json(points, "mean " + kMetricNames[metric] + " score", direction_of(metric, board.objective()));
}

nlohmann::json scores_json(const Scoreboard& board, std::size_t baseline) {
  nlohmann::json scores{{"cautions", comparison_cautions(board)},
                        {"table", table_json(summary_table(board))},
                        {"best", or_null(board.best())},
                        {"bestFirst", board.best_first()}};
  for (const std::size_t run : board.best_first()) {
    if (run == baseline || board.runs().size() <= kMostBaselines)
      scores["comparisons"].push_back(report_comparison(board, run));
  }
  return scores;
}

nlohmann::json report_json(const Store& store, const Scoreboard& board) {
  return report_of_cases(store, {}, board, report_cases(store, board), 0);
}

std::string report_page(const Workspace& workspace, const ReportRequest& request) {
  const Store store = workspace.open_store();
  const auto [board, baseline, left_out] = find_comparison(workspace, store, request.comparison);
  check_data_columns(board, request.data);
  const std::vector<ReportCase> cases = report_cases(store, board);
  if (cases.empty()) throw InputError("there is no finished case to report on");

  const auto [pictures, note] = report_pictures(workspace, store, board, cases, request.most_picture_bytes);
  if (!note.empty()) say(note);

  const std::string& problem = board.runs().front().run.problem.name;
  nlohmann::json report = report_of_cases(store, workspace.feature_reader(problem), board, cases, baseline);
  report["table"] = table_json(summary_table(board, request.data));
  report["picturesNote"] = note;
  const std::string title = "Report on " + problem + (request.condition ? ", where " + *request.condition : "");
  return vis::assemble_page({title, "report", true, request.theme}, vis::data_block("report", report) + pictures);
}

}  // namespace ahc
