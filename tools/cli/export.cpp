
#include <iostream>

#include "cli/parts/run_names.hpp"
#include "cli/parts/score_data.hpp"
#include "cli/parts/subcommand.hpp"
#include "interop/pahcer_export.hpp"
#include "support/format.hpp"
#include "support/json.hpp"
#include "support/table.hpp"

namespace ahc::cli {
namespace {

enum class ExportFormat : std::uint8_t { kJsonLines, kCsv, kPahcer };
constexpr EnumNames<ExportFormat, 3> kExportFormatNames{"format", {"jsonl", "csv", "pahcer"}};

void export_json_lines(const Store& store, const RunResults& results) {
  for (const CaseResult& entry : results.cases) {
    nlohmann::json fields = case_as_json(entry);
    fields["features"] = store.features(entry.input.id);
    std::cout << json_line(fields) << '\n';
  }
}

void export_csv(const RunResults& results) {
  Table table{
      {{"seed"}, {"score"}, {"verdict"}, {"wall_ms"}, {"cpu_ms"}, {"peak_kib"}, {"file"}, {"host"}, {"message"}}};
  for (const CaseResult& entry : results.cases) {
    const nlohmann::json fields = case_as_json(entry);
    auto& cells = table.rows.emplace_back();
    for (const TableColumn& column : table.columns) cells.emplace_back(csv_text_of(fields.at(column.title)));
  }
  std::cout << to_csv(table);
}

void export_pahcer(const Workspace& workspace, const Store& store, const RunResults& results,
                   const std::optional<std::string>& folder) {
  const BestScores bests = store.best_scores(results.run.problem, results.run.objective);
  if (!folder) {
    std::cout << pahcer_result_json(results, bests);
    return;
  }
  say("Wrote " + write_pahcer_result(results, bests, *folder).native());
  if (results.run.conditions.settings == workspace.config_of(results.run.problem.name).settings) {
    improve_pahcer_bests(results, bests, *folder);
  } else {
    warn("pahcer's best scores were left alone: under this run's settings, a seed may stand for another input");
  }
}

int export_run(Arguments& arguments) {
  const Workspace workspace(arguments);
  const ExportFormat format = kExportFormatNames.parse(arguments.text("format").value_or("jsonl"));
  const Store store = workspace.open_store();
  const RunResults results = store.results(find_run(workspace, store, arguments, arguments.take_operand("RUN")));
  arguments.expect_no_more_operands();
  if (format == ExportFormat::kPahcer) {
    export_pahcer(workspace, store, results, arguments.text("out"));
  } else if (arguments.has("out")) {
    throw UsageError("--out goes with --format pahcer");
  } else if (format == ExportFormat::kJsonLines) {
    export_json_lines(store, results);
  } else {
    export_csv(results);
  }
  return kExitDone;
}

const Registration kExport({
    .name = "export",
    .topic = Topic::kResults,
    .summary = "print a run's cases for other programs",
    .usage = "RUN --format jsonl|csv|pahcer [--out DIR]",
    .example = "export last --format csv",
    .options = {{"format", "FORMAT", "jsonl (the default), csv or pahcer"},
                {"out", "DIR", "with pahcer: write into its folder of results, and update its best scores"}},
    .run = export_run,
});

}  // namespace
}  // namespace ahc::cli
