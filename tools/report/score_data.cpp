// Scores for programs and spreadsheets.

#include "report/difference.hpp"
#include "report/score_table.hpp"
#include "stats/cautions.hpp"
#include "stats/number_text.hpp"
#include "support/format.hpp"

namespace ahc {
namespace {

using nlohmann::json;
using nlohmann::ordered_json;

// All but the total, which may be too large for the JSON library's integers.
ordered_json run_as_json(const Scoreboard& board, std::size_t index) {
  const Run& run = board.runs()[index].run;
  const RunSummary& row = board.summary(index);
  ordered_json fields{{"name", run.name},
                      {"id", run.id},
                      {"comment", run.comment},
                      {"worktree", run.conditions.checkout.worktree},
                      {"branch", run.conditions.checkout.branch},
                      {"commit", run.conditions.checkout.commit},
                      {"speed", run.conditions.relative_speed()},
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
                      {"internal_errors", row.unscored.size()},
                      {"mean_ms", row.mean_ms()},
                      {"max_ms", row.slowest_ms},
                      {"peak_kib", row.peak_kib},
                      {"counts_for_best", run.counts_for_best},
                      {"late", row.late},
                      {"bundled", run.is_bundled},
                      {"data", ordered_json::object()},
                      {"against_baseline", nullptr}};
  for (const std::string& name : row.reported_order) fields["data"][name] = or_null(row.reported.at(name).value());
  return fields;
}

// A CSV is made from the JSON, so that the two cannot disagree.
struct CsvOfJson {
  Table table;
  std::vector<json::json_pointer> places;

  void add(const std::string& title, const json::json_pointer& place, const std::string& qualifier = "") {
    table.columns.push_back({.title = title, .qualifier = qualifier});
    places.push_back(place);
  }

  void add_fields(const std::string& object, std::initializer_list<const char*> names) {
    for (const char* name : names) add(name, json::json_pointer(object) / name);
  }

  // A string is written without its quotes, and null as nothing.
  void add_row(json fields) {
    TableRow& cells = table.rows.emplace_back();
    for (const json::json_pointer& place : places) {
      const json value = fields[place].is_null() ? json("") : fields[place];
      cells.emplace_back(value.is_string() ? value.get<std::string>() : value.dump());
    }
  }
};

// The reported values are text, as they were printed.
ordered_json exported_result(const Result& result) {
  const auto to_microsecond = [](double ms) { return std::round(ms * 1e3) / 1e3; };
  return {{"score", or_null(result.score)},
          {"verdict", kVerdictNames[result.verdict]},
          {"wall_ms", to_microsecond(result.usage.wall_ms)},
          {"cpu_ms", to_microsecond(result.usage.cpu_ms)},
          {"peak_kib", result.usage.peak_kib},
          {"message", result.message},
          {"host", result.host.empty() ? ":" : result.host},
          {"data", ordered_object(result.reported)}};
}

ordered_json exported_case(const Store& store, const Run& run, const CaseResult& entry, const FeatureReader& features) {
  ordered_json fields{{"seed", or_null(entry.input.seed)},
                      {"file", entry.input.seed ? json() : json(entry.input.file)}};
  fields.update(exported_result(entry.result));
  fields.update(
      {{"late", entry.result.is_late(run.conditions.limits)}, {"features", store.features(entry.input.id, features)}});
  return fields;
}

json with_typed_data(json fields) {
  for (json& value : fields["data"]) value = number_or_text(value);
  return fields;
}

}  // namespace

json result_as_json(const Result& result) { return with_typed_data(exported_result(result)); }

json case_as_json(const Store& store, const Run& run, const CaseResult& entry, const FeatureReader& features) {
  return with_typed_data(exported_case(store, run, entry, features));
}

json cases_as_json(const Store& store, const RunResults& results, const FeatureReader& features) {
  json cases = json::array();
  for (const CaseResult& entry : results.cases) cases.push_back(case_as_json(store, results.run, entry, features));
  return cases;
}

json difference_as_json(const Baseline& baseline, const ScoreSheet& run) {
  const Difference difference(baseline, run);
  json fields = difference.fields();
  fields.update({{"shared", difference.gain().pairs}, {"verdict", difference.verdict().plain}});
  if (difference.gain().pairs == 0) fields["difference"] = nullptr;
  return fields;
}

std::string scores_as_json(const Scoreboard& board, std::size_t baseline, const json& more) {
  const Baseline against = board.baseline(baseline);
  const std::string& baselines_name = board.runs()[baseline].run.name;
  std::vector<std::string> rows;
  std::vector<std::string> notes;
  for (std::size_t index = 0; index < board.runs().size(); ++index) {
    ordered_json row = run_as_json(board, index);
    if (index != baseline) {
      const auto& [run, sheet] = board.runs()[index];
      const Difference difference(against.untested_gain_of(sheet), board.metric(), board.objective());
      row["against_baseline"] = difference_as_json(against, sheet);
      std::ranges::copy(difference.failure_notes(run.name, baselines_name), std::back_inserter(notes));
    }
    const auto total = board.summary(index).total;
    rows.push_back(R"({"total":)" + (total ? exact_quotient(*total) : "null") + "," + ordered_json_line(row).substr(1));
  }
  std::ranges::copy(comparison_cautions(board), std::back_inserter(notes));
  const std::optional<std::size_t> best = board.champion();
  json header{{"problem", board.runs().front().run.problem.name},
              {"objective", kObjectiveNames[board.objective()]},
              {"metric", kMetricNames[board.metric()]},
              {"baseline", baselines_name},
              {"best", best ? json(board.runs()[*best].run.name) : json()},
              {"notes", notes}};
  header.update(more);
  return fmt::format("{{\"runs\":[\n{}\n],{}\n", fmt::join(rows, ",\n"), json_line(header).substr(1));
}

std::string scores_as_csv(const Scoreboard& board, std::size_t baseline, const std::vector<std::string>& data) {
  CsvOfJson csv;
  csv.add_fields("", {"name", "cases", "total", "mean", "min", "max", "relative", "rank", "log", "wins", "failures",
                      "mean_ms", "max_ms", "peak_kib"});
  csv.add_fields("/against_baseline", {"shared", "difference"});
  csv.add("low", json::json_pointer("/against_baseline/interval/0"));
  csv.add("high", json::json_pointer("/against_baseline/interval/1"));
  csv.add_fields("/against_baseline", {"verdict"});
  csv.add_fields("", {"comment"});
  csv.add_fields("/against_baseline", {"new_failures", "fixed_failures"});
  csv.add_fields("", {"late"});
  for (const std::string& name : data) csv.add("data." + name, json::json_pointer("/data") / name);
  const Baseline against = board.baseline(baseline);
  for (const std::size_t index : board.best_first()) {
    json row = run_as_json(board, index);
    if (index != baseline) row["against_baseline"] = difference_as_json(against, board.runs()[index].sheet);
    if (const auto total = board.summary(index).total) row["total"] = exact_quotient(*total);
    csv.add_row(std::move(row));
  }
  return render(csv.table, TableFormat::kCsv);
}

std::string cases_as_json_lines(const Store& store, const RunResults& results, const FeatureReader& features) {
  std::string lines;
  for (const CaseResult& entry : results.cases)
    lines += ordered_json_line(exported_case(store, results.run, entry, features)) + '\n';
  return lines;
}

std::string cases_as_csv(const Store& store, const RunResults& results, const FeatureReader& features) {
  const auto cases = mapped(
      results.cases, [&](const CaseResult& entry) { return exported_case(store, results.run, entry, features); });
  CsvOfJson csv;
  csv.add_fields("", {"seed", "score", "verdict", "wall_ms", "cpu_ms", "peak_kib", "file", "host", "message", "late"});
  for (const std::string kind : {"features", "data"}) {
    std::set<std::string> seen;
    for (const ordered_json& fields : cases) {
      for (const auto& [name, value] : fields.at(kind).items()) {
        if (seen.insert(name).second) csv.add(name, json::json_pointer() / kind / name, kind);
      }
    }
  }
  for (json fields : cases) {
    for (json& feature : fields["features"]) feature = real_to_string(feature);
    csv.add_row(std::move(fields));
  }
  return render(csv.table, TableFormat::kCsv);
}

}  // namespace ahc
