#include <iostream>

#include "cli/options.hpp"
#include "cli/output.hpp"
#include "interop/pahcer_export.hpp"
#include "interop/standings.hpp"
#include "report/score_table.hpp"
#include "stats/number_text.hpp"
#include "support/format.hpp"

namespace ahc::cli {
namespace {

enum class ExportFormat : std::uint8_t { kJsonLines, kCsv, kPahcer, kStandings };
constexpr EnumNames<ExportFormat, 4> kExportFormatNames{"format", {"jsonl", "csv", "pahcer", "standings"}};

int export_standings(Arguments& arguments) {
  const Workspace workspace = open_workspace(arguments);
  const Store store = workspace.open_store();
  const Comparison comparison = find_comparison(workspace, store, {arguments.take_all_operands()});
  const Standings standings = standings_of_runs(workspace, store, comparison);
  const ProblemConfig config = workspace.config_of(comparison.board.runs().front().run.problem.name);
  const fs::path folder = arguments.text("out").value_or(fs::proximate(workspace.results_folder() / "standings"));
  OwnFiles own = workspace.own_files();
  own.write(folder / kStandingsInputs, inputs_as_csv(standings));
  own.write(folder / kStandingsResults, results_as_csv(standings, config.web_visualizer.value_or("")));
  say(fmt::format("Wrote {} and {} to {}: {} on {}, with the score type {}.", kStandingsInputs, kStandingsResults,
                  folder.native(), counted(standings.entrants.size(), "run"), counted(standings.cases.size(), "case"),
                  kScoreTypeNames[standings.type]));
  return kExitDone;
}

int export_command(Arguments& arguments) {
  const ExportFormat format = kExportFormatNames.parse(arguments.text("format").value_or("jsonl"));
  arguments.expect_at_most_one_of({"json", "format"});
  if (format == ExportFormat::kStandings) return export_standings(arguments);
  const std::optional<std::string> folder = arguments.text("out");
  if (folder && format != ExportFormat::kPahcer)
    throw UsageError("--out can only be used with --format pahcer or standings");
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
  } else if (workspace.config_of(run.problem.name).tools.score_scale > 1) {
    throw InputError("pahcer has no score_scale, so its scores would not match these. Use --format csv");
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
    .summary = "write results as JSON Lines, CSV, a pahcer result or AtCoder's standings",
    .usage = "RUN --format jsonl|csv, or RUN --format pahcer [--out DIR], or [RUN]... --format standings [--out DIR]",
    .example = "export last --format csv",
    .options = {{"format", "FORMAT", "jsonl (the default), csv, pahcer or standings"},
                {"out", "DIR",
                 "a pahcer results folder, whose best scores are updated too, or the folder for the standings "
                 "(default: results/standings)"},
                kMetricOption},
    .run = export_command,
});

}  // namespace
}  // namespace ahc::cli
