#include "report/report_page.hpp"

#include "report/report_data.hpp"
#include "report/report_pictures.hpp"
#include "support/terminal.hpp"
#include "visualizer/page.hpp"

namespace ahc {

std::string report_page(const Workspace& workspace, const ReportRequest& request) {
  const Store store = workspace.open_store();
  const auto [board, baseline, left_out] = find_comparison(workspace, store, request.comparison);

  const std::vector<ReportCase> cases = report_cases(store, board);
  if (cases.empty()) throw InputError("there is no finished case to report on");

  const ReportPictures pictures = report_pictures(workspace, store, board, cases, request.most_picture_bytes);
  nlohmann::json report =
      report_json(store, workspace.feature_reader(board.runs().front().run.problem.name), board, cases, baseline);
  report["picturesNote"] = pictures.note;
  if (!pictures.note.empty()) say(pictures.note);
  const std::string title =
      "Report on " + board.runs().front().run.problem.name + (request.condition ? ", where " + *request.condition : "");
  return vis::assemble_page({title, "report", true, request.theme},
                            vis::data_block("report", report) + pictures.data_blocks);
}

}  // namespace ahc
