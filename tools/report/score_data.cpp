#include "report/score_data.hpp"

#include <cmath>

#include "report/difference.hpp"
#include "stats/cautions.hpp"
#include "stats/number_text.hpp"
#include "support/format.hpp"
#include "support/json.hpp"
#include "support/table.hpp"

namespace ahc {
namespace {

using nlohmann::json;

// All but the total, which may be too large for the JSON library's integers.
json run_as_json(const Scoreboard& board, std::size_t index, std::size_t baseline) {
  const Run& run = board.runs()[index].run;
  const RunSummary& row = board.summary(index);
  json fields{{"name", run.name},
              {"id", run.id},
              {"comment", run.comment},
              {"cases", row.cases},
              {"planned", run.planned},
              {"mean", or_null(row.mean())},
              {"min", or_null(row.minimum)},
              {"max", or_null(row.maximum)},
              {"relative", or_null(row.relative)},
              {"rank", or_null(row.rank)},
              {"log", or_null(row.log)},
              {"wins", row.wins},
              {"failures", row.failures},
              {"internal_errors", row.internal_errors},
              {"mean_ms", row.mean_ms},
              {"max_ms", row.slowest_ms},
              {"peak_kib", row.peak_kib},
              {"counts_for_best", run.counts_for_best},
              {"against_baseline", nullptr}};
  if (index == baseline) return fields;
  const Difference difference(board, index, baseline);
  json& against = fields["against_baseline"] = difference.fields();
  against.update({{"shared", difference.gain().pairs}, {"verdict", difference.verdict().text}});
  if (difference.gain().pairs == 0) against["difference"] = nullptr;
  return fields;
}

// A string without its quotes, and null as nothing.
std::string csv_text_of(const json& value) {
  if (value.is_null()) return "";
  return value.is_string() ? value.get<std::string>() : value.dump();
}

json case_as_json(const CaseResult& entry) {
  const Result& result = entry.result;
  const auto to_microsecond = [](double ms) { return std::round(ms * 1e3) / 1e3; };
  return {{"seed", or_null(entry.input.seed)},
          {"file", entry.input.seed ? json() : json(entry.input.file)},
          {"score", or_null(result.score)},
          {"verdict", kVerdictNames[result.verdict]},
          {"wall_ms", to_microsecond(result.usage.wall_ms)},
          {"cpu_ms", to_microsecond(result.usage.cpu_ms)},
          {"peak_kib", result.usage.peak_kib},
          {"message", result.message},
          {"host", result.host.empty() ? ":" : result.host},
          {"data", result.reported}};
}

}  // namespace

std::string scores_as_json(const Scoreboard& board, std::size_t baseline) {
  std::vector<std::string> rows;
  for (std::size_t index = 0; index < board.runs().size(); ++index) {
    const auto total = board.summary(index).total;
    rows.push_back(R"({"total":)" + (total ? exact_quotient(*total) : "null") + "," +
                   json_line(run_as_json(board, index, baseline)).substr(1));
  }
  const json header{
      {"problem", board.runs().front().run.problem.name}, {"objective", kObjectiveNames[board.objective()]},
      {"metric", kMetricNames[board.metric()]},           {"baseline", board.runs()[baseline].run.name},
      {"best", board.runs()[board.champion()].run.name},  {"notes", comparison_cautions(board)}};
  return fmt::format("{{\"runs\":[\n{}\n],{}\n", fmt::join(rows, ",\n"), json_line(header).substr(1));
}

std::string scores_as_csv(const Scoreboard& board, std::size_t baseline) {
  const std::vector<std::pair<std::string, std::string>> fields{{"name", "/name"},
                                                                {"cases", "/cases"},
                                                                {"total", "/total"},
                                                                {"mean", "/mean"},
                                                                {"min", "/min"},
                                                                {"max", "/max"},
                                                                {"relative", "/relative"},
                                                                {"rank", "/rank"},
                                                                {"log", "/log"},
                                                                {"wins", "/wins"},
                                                                {"failures", "/failures"},
                                                                {"mean_ms", "/mean_ms"},
                                                                {"max_ms", "/max_ms"},
                                                                {"peak_kib", "/peak_kib"},
                                                                {"shared", "/against_baseline/shared"},
                                                                {"difference", "/against_baseline/difference"},
                                                                {"low", "/against_baseline/interval/0"},
                                                                {"high", "/against_baseline/interval/1"},
                                                                {"verdict", "/against_baseline/verdict"},
                                                                {"comment", "/comment"}};
  Table table;
  for (const auto& [title, pointer] : fields) table.columns.push_back({title});
  for (const std::size_t index : board.best_first()) {
    json row = run_as_json(board, index, baseline);
    if (const auto total = board.summary(index).total) row["total"] = exact_quotient(*total);
    auto& cells = table.rows.emplace_back();
    for (const auto& [title, pointer] : fields) cells.emplace_back(csv_text_of(row[json::json_pointer(pointer)]));
  }
  return to_csv(table);
}

std::string cases_as_json_lines(const Store& store, const RunResults& results) {
  std::string lines;
  for (const CaseResult& entry : results.cases) {
    json fields = case_as_json(entry);
    fields["features"] = store.features(entry.input.id);
    lines += json_line(fields) + '\n';
  }
  return lines;
}

std::string cases_as_csv(const RunResults& results) {
  Table table{
      {{"seed"}, {"score"}, {"verdict"}, {"wall_ms"}, {"cpu_ms"}, {"peak_kib"}, {"file"}, {"host"}, {"message"}}};
  for (const CaseResult& entry : results.cases) {
    const json fields = case_as_json(entry);
    auto& cells = table.rows.emplace_back();
    for (const TableColumn& column : table.columns) cells.emplace_back(csv_text_of(fields.at(column.title)));
  }
  return to_csv(table);
}

}  // namespace ahc
