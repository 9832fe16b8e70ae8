#include "cli/options.hpp"
#include "cli/output.hpp"
#include "report/report_page.hpp"

namespace ahc::cli {
namespace {

int report_command(Arguments& arguments) {
  constexpr std::size_t kDefaultPictureMebibytes = 16;
  constexpr std::size_t kMostPictureMebibytes = 400;
  const Workspace workspace = open_workspace(arguments);
  const std::string out = arguments.text("out").value_or(workspace.work_folder() / "report.html");
  if (!out.ends_with(".html")) throw UsageError("--out takes FILE.html, not " + quote(out));
  const std::size_t mebibytes =
      arguments.integer<std::size_t>("pictures", 0, kMostPictureMebibytes).value_or(kDefaultPictureMebibytes);
  const ReportRequest request{.comparison = {.runs = arguments.take_all_operands(), .filter = parse_filter(arguments)},
                              .condition = arguments.text(kWhereOption.name),
                              .theme = parse_theme(arguments).value_or(vis::ThemeChoice::kAuto),
                              .most_picture_bytes = mebibytes * kMebibyte,
                              .data = parse_data_columns(arguments)};
  print_json(show_picture(workspace, {report_page(workspace, request), out}, arguments.has("open")));
  return kExitDone;
}

const Registration kReport({
    .name = "report",
    .topic = Topic::kResults,
    .summary = "write one HTML file with the score table, plots and a picture of each case",
    .usage = "[RUN]... --out FILE.html",
    .example = "report --out report.html --open",
    .options = join({{{"out", "FILE", "the file to write (default: results/work/report.html)"},
                      {"pictures", "MIB", "the maximum total size of the pictures in the file (default: 16)"},
                      kMetricOption,
                      kWhereOption,
                      kDataOption},
                     kPictureFileOptions}),
    .run = report_command,
});

}  // namespace
}  // namespace ahc::cli
