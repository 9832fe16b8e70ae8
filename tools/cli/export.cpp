#include <iostream>

#include "cli/options.hpp"
#include "cli/output.hpp"
#include "interop/pahcer_export.hpp"
#include "report/score_table.hpp"

namespace ahc::cli {
namespace {

enum class ExportFormat : std::uint8_t { kJsonLines, kCsv, kPahcer };
constexpr EnumNames<ExportFormat, 3> kExportFormatNames{"format", {"jsonl", "csv", "pahcer"}};

int export_command(Arguments& arguments) {
  const ExportFormat format = kExportFormatNames.parse(arguments.text("format").value_or("jsonl"));
  arguments.expect_at_most_one_of({"json", "format"});
  const std::optional<std::string> folder = arguments.text("out");
  if (folder && format != ExportFormat::kPahcer) throw UsageError("--out can only be used with --format pahcer");
  const std::string word = arguments.take_operand("RUN");
  arguments.expect_no_more_operands();
  const Workspace workspace = open_workspace(arguments);
  const Store store = workspace.open_store();
  const Run run = find_run(workspace, store, word);
  const RunResults results = store.results(run);
  if (prints_json()) {
    print_json({{"cases", cases_as_json(store, results, workspace.feature_reader(run.problem.name))}});
  } else if (format != ExportFormat::kPahcer) {
    const auto write = format == ExportFormat::kCsv ? cases_as_csv : cases_as_json_lines;
    std::cout << write(store, results, workspace.feature_reader(run.problem.name));
  } else if (const BestScores bests = history_of(workspace, store, run).best_scores(); folder) {
    write_pahcer_files(results, bests, workspace.config_of(run.problem.name).settings, *folder, workspace.own_files());
  } else {
    std::cout << pahcer_result_json(results, bests);
  }
  return kExitDone;
}

const Registration kExport({
    .name = "export",
    .topic = Topic::kResults,
    .summary = "print a run's cases as JSON Lines, CSV or a pahcer result",
    .usage = "RUN --format jsonl|csv|pahcer [--out DIR]",
    .example = "export last --format csv",
    .options = {{"format", "FORMAT", "jsonl (the default), csv or pahcer"},
                {"out", "DIR",
                 "with --format pahcer: write into this pahcer results folder, and update its best scores"}},
    .run = export_command,
});

}  // namespace
}  // namespace ahc::cli
