#include "report/report_page.hpp"

#include <algorithm>
#include <set>

#include "pictures/case_on_show.hpp"
#include "report/score_table.hpp"
#include "support/format.hpp"
#include "support/terminal.hpp"
#include "visualizer/html_painter.hpp"

namespace ahc {
namespace {

// Each case's lowest relative score, with its index.
std::set<std::pair<double, std::size_t>> worst_cases_first(const std::vector<ReportCase>& cases) {
  std::set<std::pair<double, std::size_t>> order;
  for (const ReportCase& column : cases) {
    double worst = 1;
    for (const auto& entry : column.entries) worst = std::min(worst, entry ? entry->relative.value_or(1) : 1);
    order.emplace(worst, order.size());
  }
  return order;
}

struct CasePainter {
  const Workspace& workspace;
  const Store& store;
  const Scoreboard& board;
  std::map<KeyValues, ChosenProblem> problems{};  // by settings, since the runs differ in nothing else
  std::size_t official_pictures = 0;
  std::string obstacle{};  // the latest

  // {boards, answers}, with the answers keyed by run. Null if no run's answer can be drawn.
  nlohmann::json pictures_of(const ReportCase& column) {
    const Text input{column.input.description(), store.input(column.input.id)};
    nlohmann::json pictures;
    std::vector<SceneBoard> boards;
    for (std::size_t index = 0; index < column.entries.size() && official_pictures < kMostOfficialPictures; ++index) {
      if (!column.entries[index]) continue;
      const Run& run = board.runs()[index].run;
      const CaseResult entry = column.result_of(index);
      try {
        const Text answer = stored_answer(store, run, entry).text;
        const KeyValues& settings = run.conditions.settings;
        if (!problems.contains(settings)) problems.emplace(settings, workspace.problem_of(run));
        vis::ShownAnswer shown{run.name, outcome_of(entry.result)};
        draw_answer(*problems.at(settings).rules, input, answer, boards, shown);
        official_pictures += shown.walks.empty();
        if (!shown.obstacle.empty()) throw InputError(shown.obstacle);
        pictures["answers"][std::to_string(index)] = vis::answer_json(boards, shown);
      } catch (const InputError& error) {
        obstacle = error.what();  // the numbers are worth a report without this picture
      }
    }
    if (!pictures.is_null()) pictures["boards"] = vis::boards_json(boards);
    return pictures;
  }
};

}  // namespace

std::string report_page(const Workspace& workspace, const ReportRequest& request) {
  const Store store = workspace.open_store();
  const auto [board, baseline, left_out] = find_comparison(workspace, store, request.comparison);
  check_data_columns(board, request.data);
  const std::vector<ReportCase> cases = report_cases(store, board);
  if (cases.empty()) throw InputError("there is no finished case to report on");

  CasePainter painter{workspace, store, board};
  std::string pictures;
  std::size_t drawn = 0;
  for (const auto& [worst, index] : worst_cases_first(cases)) {
    if (request.most_picture_bytes == 0 || painter.official_pictures >= kMostOfficialPictures) break;
    const nlohmann::json of_case = painter.pictures_of(cases[index]);
    if (of_case.is_null()) continue;
    const std::string block = vis::data_block(fmt::format("case-{}", index), of_case);
    if (pictures.size() + block.size() > request.most_picture_bytes) break;
    pictures += block;
    ++drawn;
  }
  std::string note;
  if (drawn < cases.size()) {
    note = fmt::format(
        "This file has the pictures of {} of the {} cases. The worst cases were chosen first. To see the others, use "
        "ahc serve. ",
        drawn, cases.size());
  }
  if (!painter.obstacle.empty()) note += fmt::format("Some answers cannot be drawn: {}.", painter.obstacle);
  if (!note.empty()) say(note);

  const std::string& problem = board.runs().front().run.problem.name;
  nlohmann::json report = report_json(store, workspace.feature_reader(problem), board, cases, baseline);
  report["table"] = table_json(summary_table(board, request.data));
  report["picturesNote"] = note;
  const std::string title = "Report on " + problem + (request.condition ? ", where " + *request.condition : "");
  return vis::assemble_page({title, "report", true, request.theme}, vis::data_block("report", report) + pictures);
}

}  // namespace ahc
