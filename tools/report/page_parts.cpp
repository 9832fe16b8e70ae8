#include "report/page_parts.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "report/run_text.hpp"
#include "report/score_table.hpp"
#include "stats/number_text.hpp"
#include "support/format.hpp"
#include "support/json.hpp"

namespace ahc {
namespace {

// Empty if its mean can be set against the leader's.
std::string why_no_record(const RunScores& run, const RunScores& leader, const Baseline& leaders_cases) {
  if (!run.run.counts_for_best) return "excluded from the best scores";
  const std::vector<CaseScore>& cases = run.sheet.cases;
  const bool has_same_cases =
      cases.size() == leader.sheet.cases.size() &&
      std::ranges::all_of(cases, [&](const CaseScore& entry) { return leaders_cases.find(entry.id) != nullptr; });
  return has_same_cases ? "" : "not on the same cases as " + leader.run.name;
}

}  // namespace

nlohmann::json table_json(const Table& table, const std::optional<RowLinks>& links) {
  constexpr std::array kTintNames{"", "good", "bad", "warning", "strong"};
  nlohmann::json result{{"rows", nlohmann::json::array()}};
  for (const TableColumn& column : table.columns) {
    result["columns"].push_back({{"title", column.title}, {"isNumber", column.kind == TableColumn::Kind::kNumber}});
  }
  if (links) result["linkColumn"] = links->column;
  nlohmann::json& rows = result["rows"];
  table.each_row([&](const TableRow& cells) {
    if (links) result["links"].push_back(links->target(cells, rows.size()));
    nlohmann::json& row = rows.emplace_back();
    for (const TableCell& cell : cells) row.push_back({cell.text, kTintNames.at(static_cast<std::size_t>(cell.tint))});
  });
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

}  // namespace ahc
