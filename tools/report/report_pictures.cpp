#include "report/report_pictures.hpp"

#include "stats/number_text.hpp"
#include "support/format.hpp"
#include "support/json.hpp"

namespace ahc {
namespace {

class ReportPainter {
 public:
  ReportPainter(const Workspace& workspace, const Store& store, const Scoreboard& board,
                const std::vector<ReportCase>& cases, std::size_t room)
      : workspace_(workspace), store_(store), board_(board), cases_(cases), room_(room) {}

  // With the leader's answer, to put beside it. A walk takes far less room than its board, so a board brings all.
  void add(std::size_t index, std::size_t run) {
    std::vector<SceneBoard> boards;
    for (const std::size_t first : {run, board_.leader()}) add_answer(index, first, boards);
    for (std::size_t other = 0; other < board_.runs().size() && !boards.empty(); ++other)
      add_answer(index, other, boards);
  }

  ReportPictures pictures(std::size_t answer_count) const {
    ReportPictures pictures;
    for (const auto& [index, of_case] : of_cases_)
      pictures.data_blocks += vis::data_block(fmt::format("case-{}", index), of_case);
    if (drawn_ < answer_count) {
      pictures.note = fmt::format(
          "This file has the pictures of {} of the {}. Each run's worst cases were chosen first. To see the others, "
          "use ahc serve. ",
          drawn_, counted(answer_count, "answer"));
    }
    if (!obstacle_.empty()) pictures.note += fmt::format("Some answers cannot be drawn: {}.", obstacle_);
    return pictures;
  }

 private:
  // One large picture must not keep out the smaller ones after it.
  bool is_full() const {
    constexpr std::size_t kMostMisses = 10;
    return room_ == 0 || misses_ >= kMostMisses || official_pictures_ >= kMostOfficialPictures;
  }

  void add_answer(std::size_t index, std::size_t run, std::vector<SceneBoard>& boards) {
    if (is_full() || !cases_[index].entries[run] || !tried_.emplace(index, run).second) return;
    try {
      const vis::ShownAnswer shown = drawn_answer(cases_[index], run, boards);
      official_pictures_ += shown.walks.empty();
      if (!shown.obstacle.empty()) throw InputError(shown.obstacle);
      nlohmann::json added{{"answers", {{std::to_string(run), vis::answer_json(boards, shown)}}}};
      if (!of_cases_.contains(index)) added["boards"] = vis::boards_json(boards);
      const std::size_t size = vis::data_block("", added).size();
      misses_ += size > room_;
      if (size > room_) return;
      room_ -= size;
      ++drawn_;
      of_cases_[index].merge_patch(added);
    } catch (const InputError& error) {
      obstacle_ = error.what();  // the numbers are worth a report without this picture
    }
  }

  vis::ShownAnswer drawn_answer(const ReportCase& column, std::size_t index, std::vector<SceneBoard>& boards) {
    const Run& run = board_.runs()[index].run;
    const CaseScore& score = column.entries[index].value().score;
    const CaseResult entry{{score.position, column.input},
                           {.verdict = score.verdict,
                            .score = score.has_score ? std::optional(score.points) : std::nullopt,
                            .message = column.messages.contains(index) ? column.messages.at(index) : ""}};
    const Text answer = stored_answer(store_, run, entry).text;
    const KeyValues& settings = run.conditions.settings;
    if (!problems_.contains(settings)) problems_.emplace(settings, workspace_.problem_of(run));
    vis::ShownAnswer shown{run.name, outcome_of(entry.result)};
    const Text input{column.input.description(), store_.input(column.input.id)};
    draw_answer(*problems_.at(settings).rules, input, answer, boards, shown);
    return shown;
  }

  const Workspace& workspace_;
  const Store& store_;
  const Scoreboard& board_;
  const std::vector<ReportCase>& cases_;
  std::size_t room_;                             // in bytes
  std::map<KeyValues, ChosenProblem> problems_;  // by settings, since the runs differ in nothing else
  std::map<std::size_t, nlohmann::json> of_cases_;
  std::set<std::pair<std::size_t, std::size_t>> tried_;  // cases and runs
  std::size_t drawn_ = 0;
  std::size_t misses_ = 0;  // that did not fit
  std::size_t official_pictures_ = 0;
  std::string obstacle_;  // the latest
};

}  // namespace

ReportPictures report_pictures(const Workspace& workspace, const Store& store, const Scoreboard& board,
                               const std::vector<ReportCase>& cases, std::size_t most_bytes) {
  const std::vector<std::size_t> best_first = board.best_first();
  std::vector<std::array<std::size_t, 3>> turns;  // the place in its run, the rank of that run, and the case
  for (std::size_t index = 0; index < cases.size(); ++index) {
    for (std::size_t rank = 0; rank < best_first.size(); ++rank) {
      if (const auto& entry = cases[index].entries[best_first[rank]]) turns.push_back({entry->place, rank, index});
    }
  }
  std::ranges::sort(turns);
  ReportPainter painter(workspace, store, board, cases, most_bytes);
  for (const auto& [place, rank, index] : turns) painter.add(index, best_first[rank]);
  return painter.pictures(turns.size());
}

}  // namespace ahc
