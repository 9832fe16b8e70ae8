#include "report/score_data.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "core/numbers.hpp"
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
json run_as_json(const Scoreboard& board, std::size_t index, const std::optional<Difference>& from_baseline) {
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
              {"mean_ms", row.mean_ms()},
              {"max_ms", row.slowest_ms},
              {"peak_kib", row.peak_kib},
              {"counts_for_best", run.counts_for_best},
              {"late", row.late},
              {"bundled", run.is_bundled},
              {"data", json::object()},
              {"against_baseline", nullptr}};
  for (const auto& [name, mean] : row.reported) fields["data"][name] = or_null(mean.value());
  if (!from_baseline) return fields;
  const Difference& difference = *from_baseline;
  json& against = fields["against_baseline"] = difference.fields();
  against.update({{"shared", difference.gain().pairs}, {"verdict", difference.verdict().plain}});
  if (difference.gain().pairs == 0) against["difference"] = nullptr;
  return fields;
}

// By run; none for the baseline itself.
std::vector<std::optional<Difference>> differences_from(const Scoreboard& board, std::size_t baseline) {
  const Baseline against = board.baseline(baseline);
  std::vector<std::optional<Difference>> differences(board.runs().size());
  for (std::size_t run = 0; run < differences.size(); ++run) {
    if (run != baseline) differences[run].emplace(against, board.runs()[run].sheet);
  }
  return differences;
}

// A string without its quotes, and null as nothing.
std::string csv_text_of(const json& value) {
  if (value.is_null()) return "";
  return value.is_string() ? value.get<std::string>() : value.dump();
}

json case_as_json(const CaseResult& entry, const Run& run, const Features& features) {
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
          {"late", result.is_late(run.conditions.limits)},
          {"data", result.reported},
          {"features", features}};
}

}  // namespace

std::string scores_as_json(const Scoreboard& board, std::size_t baseline) {
  const auto differences = differences_from(board, baseline);
  const std::string& baselines_name = board.runs()[baseline].run.name;
  std::vector<std::string> rows;
  std::vector<std::string> notes;
  for (std::size_t index = 0; index < board.runs().size(); ++index) {
    const auto total = board.summary(index).total;
    rows.push_back(R"({"total":)" + (total ? exact_quotient(*total) : "null") + "," +
                   json_line(run_as_json(board, index, differences[index])).substr(1));
    if (const auto& difference = differences[index])
      std::ranges::copy(difference->failure_notes(board.runs()[index].run.name, baselines_name),
                        std::back_inserter(notes));
  }
  std::ranges::copy(comparison_cautions(board), std::back_inserter(notes));
  const std::optional<std::size_t> best = board.champion();
  const json header{{"problem", board.runs().front().run.problem.name},
                    {"objective", kObjectiveNames[board.objective()]},
                    {"metric", kMetricNames[board.metric()]},
                    {"baseline", baselines_name},
                    {"best", best ? json(board.runs()[*best].run.name) : json()},
                    {"notes", notes}};
  return fmt::format("{{\"runs\":[\n{}\n],{}\n", fmt::join(rows, ",\n"), json_line(header).substr(1));
}

std::string scores_as_csv(const Scoreboard& board, std::size_t baseline, const std::vector<std::string>& data) {
  std::vector<std::pair<std::string, std::string>> fields{{"name", "/name"},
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
                                                          {"comment", "/comment"},
                                                          {"new_failures", "/against_baseline/new_failures"},
                                                          {"fixed_failures", "/against_baseline/fixed_failures"},
                                                          {"late", "/late"}};
  for (const std::string& name : data) fields.emplace_back("data." + name, "/data/" + name);
  const auto differences = differences_from(board, baseline);
  Table table;
  for (const auto& [title, pointer] : fields) table.columns.push_back({title});
  for (const std::size_t index : board.best_first()) {
    json row = run_as_json(board, index, differences[index]);
    if (const auto total = board.summary(index).total) row["total"] = exact_quotient(*total);
    auto& cells = table.rows.emplace_back();
    for (const auto& [title, pointer] : fields) cells.emplace_back(csv_text_of(row[json::json_pointer(pointer)]));
  }
  return render(table, TableFormat::kCsv);
}

std::string cases_as_json_lines(const Store& store, const RunResults& results, const FeatureReader& features) {
  std::string lines;
  for (const CaseResult& entry : results.cases) {
    lines += json_line(case_as_json(entry, results.run, store.features(entry.input.id, features))) + '\n';
  }
  return lines;
}

std::string cases_as_csv(const Store& store, const RunResults& results, const FeatureReader& features) {
  std::vector<json> cases;
  cases.reserve(results.cases.size());
  for (const CaseResult& entry : results.cases)
    cases.push_back(case_as_json(entry, results.run, store.features(entry.input.id, features)));
  Table table;
  std::vector<json::json_pointer> places;
  for (const char* name :
       {"seed", "score", "verdict", "wall_ms", "cpu_ms", "peak_kib", "file", "host", "message", "late"}) {
    table.columns.push_back({name});
    places.push_back(json::json_pointer() / name);
  }
  for (const std::string kind : {"features", "data"}) {
    std::set<std::string> names;
    for (const json& fields : cases) {
      for (const auto& item : fields.at(kind).items()) names.insert(item.key());
    }
    for (const std::string& name : names) {
      const bool is_taken = std::ranges::count(table.columns, name, &TableColumn::title) > 0;
      table.columns.push_back({is_taken ? kind + "." + name : name});
      places.push_back(json::json_pointer() / kind / name);
    }
  }
  for (json& fields : cases) {
    TableRow& cells = table.rows.emplace_back();
    for (json& feature : fields["features"]) feature = real_to_string(feature);
    for (const json::json_pointer& place : places) cells.emplace_back(csv_text_of(fields[place]));
  }
  return render(table, TableFormat::kCsv);
}

}  // namespace ahc
