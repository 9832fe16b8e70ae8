
#include "cli/parts/case_choice.hpp"
#include "cli/parts/conditions.hpp"
#include "cli/parts/pictures.hpp"
#include "cli/parts/report_data.hpp"
#include "cli/parts/report_pictures.hpp"
#include "cli/parts/run_names.hpp"
#include "cli/parts/subcommand.hpp"
#include "stats/selection.hpp"
#include "support/format.hpp"
#include "support/terminal.hpp"
#include "visualizer/page.hpp"

namespace ahc::cli {
namespace {

int write_report(Arguments& arguments) {
  constexpr std::size_t kDefaultPictureMebibytes = 16;
  constexpr std::size_t kMostPictureMebibytes = 400;
  const Workspace workspace(arguments);
  const std::string out = arguments.text("out").value_or(workspace.work_folder() / "report.html");
  if (!out.ends_with(".html")) throw UsageError("--out takes FILE.html, not " + quote(out));
  const vis::ThemeChoice theme = choose_theme(arguments);
  const std::size_t mebibytes =
      arguments.integer<std::size_t>("pictures", 0, kMostPictureMebibytes).value_or(kDefaultPictureMebibytes);

  const Store store = workspace.open_store();
  const std::vector<std::string> named = arguments.take_all_operands();
  const std::vector<Run> runs = runs_to_compare(workspace, store, arguments, named);
  const std::string& problem = runs.front().problem.name;
  const Scoreboard board = load_scoreboard(store, runs, workspace.metric(arguments, problem), choose_filter(arguments));
  const std::vector<ReportCase> cases = report_cases(board);
  if (cases.empty()) throw InputError("there is no finished case to report on");

  const ReportPictures pictures = report_pictures(workspace, store, board, cases, mebibytes * kMebibyte);
  nlohmann::json report = report_json(store, board, cases, default_baseline(board, named));
  report["picturesNote"] = pictures.note;
  if (!pictures.note.empty()) say(pictures.note);
  const auto where = arguments.text("where");
  const vis::Page page{fmt::format("Report on {}{}", problem, where ? ", where " + *where : ""), "report", true, theme};
  deliver(out, vis::assemble_page(page, vis::data_block("report", report) + pictures.data_blocks), arguments);
  return kExitDone;
}

const Registration kReport({
    .name = "report",
    .topic = Topic::kResults,
    .summary = "write one offline page with the score table, plots, and every case's picture",
    .usage = "[RUN]... --out FILE.html",
    .example = "report --out report.html --open",
    .options = join({{{"out", "FILE", "the page to write (default: results/work/report.html)"},
                      {"pictures", "MIB", "the most that the cases' pictures may add to the file (default: 16)"},
                      kMetricOption,
                      kWhereOption},
                     kPictureFileOptions}),
    .run = write_report,
});

}  // namespace
}  // namespace ahc::cli
