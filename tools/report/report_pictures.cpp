#include "report/report_pictures.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "pictures/answer_drawing.hpp"
#include "pictures/case_on_show.hpp"
#include "support/format.hpp"
#include "visualizer/page.hpp"

namespace ahc {
namespace {

// Each picture by a contest's own tool takes a process.
constexpr std::size_t kMostOfficialPictures = 200;

std::vector<std::size_t> worst_cases_first(const std::vector<ReportCase>& cases) {
  std::vector<std::pair<double, std::size_t>> keyed;
  for (const ReportCase& column : cases) {
    double worst = 1;
    for (const auto& entry : column.entries) worst = std::min(worst, entry ? entry->relative.value_or(1) : 1);
    keyed.emplace_back(worst, keyed.size());
  }
  std::ranges::sort(keyed);
  std::vector<std::size_t> order(keyed.size());
  std::ranges::transform(keyed, order.begin(), [](const auto& pair) { return pair.second; });
  return order;
}

class CasePainter {
 public:
  CasePainter(const Workspace& workspace, const Store& store, const Scoreboard& board)
      : workspace_(workspace), store_(store), board_(board) {}

  // {boards, answers}, with the answers keyed by run. Null if no run's answer can be drawn.
  nlohmann::json pictures_of(const ReportCase& column) {
    const Text input{column.input.description(), store_.input(column.input.id)};
    nlohmann::json pictures;
    std::vector<SceneBoard> boards;
    for (std::size_t run = 0; run < column.entries.size() && !is_exhausted(); ++run) {
      try {
        if (column.entries[run]) add_picture(input, run, column, boards, pictures);
      } catch (const InputError& error) {
        obstacle_ = error.what();  // the numbers are worth a report without this picture
      }
    }
    if (!pictures.is_null()) pictures["boards"] = vis::boards_json(boards);
    return pictures;
  }

  bool is_exhausted() const { return official_pictures_ >= kMostOfficialPictures; }
  const std::string& obstacle() const { return obstacle_; }

 private:
  const Problem& problem_of(const Run& run) {
    const KeyValues& settings = run.conditions.settings;
    if (!problems_.contains(settings)) problems_.emplace(settings, workspace_.problem_of(run));
    return *problems_.at(settings).rules;
  }

  void add_picture(const Text& input, std::size_t index, const ReportCase& column, std::vector<SceneBoard>& boards,
                   nlohmann::json& pictures) {
    const Run& run = board_.runs()[index].run;
    const CaseResult entry = column.result_of(index);
    const Text answer = stored_answer(store_, run, entry).text;
    vis::ShownAnswer shown{run.name, outcome_of(entry.result)};
    draw_answer(problem_of(run), input, answer, boards, shown);
    official_pictures_ += shown.walks.empty();
    if (!shown.obstacle.empty()) throw InputError(shown.obstacle);
    pictures["answers"][std::to_string(index)] = vis::answer_json(boards, shown);
  }

  const Workspace& workspace_;
  const Store& store_;
  const Scoreboard& board_;
  std::map<KeyValues, ChosenProblem> problems_;  // the runs differ in nothing else
  std::size_t official_pictures_ = 0;
  std::string obstacle_;
};

}  // namespace

ReportPictures report_pictures(const Workspace& workspace, const Store& store, const Scoreboard& board,
                               const std::vector<ReportCase>& cases, std::size_t most_bytes) {
  CasePainter painter(workspace, store, board);
  ReportPictures result;
  std::size_t drawn = 0;
  for (const std::size_t index : worst_cases_first(cases)) {
    if (most_bytes == 0 || painter.is_exhausted()) break;
    const nlohmann::json pictures = painter.pictures_of(cases[index]);
    if (pictures.is_null()) continue;
    const std::string block = vis::data_block(fmt::format("case-{}", index), pictures);
    if (result.data_blocks.size() + block.size() > most_bytes) break;
    result.data_blocks += block;
    ++drawn;
  }
  if (drawn < cases.size()) {
    result.note = fmt::format(
        "This file has the pictures of {} of the {} cases. The worst cases were chosen first. To see the others, use "
        "ahc serve. ",
        drawn, cases.size());
  }
  if (!painter.obstacle().empty()) result.note += fmt::format("Some answers cannot be drawn: {}.", painter.obstacle());
  return result;
}

}  // namespace ahc
