#include "visualizer/html_painter.hpp"

#include "visualizer/page.hpp"
#include "visualizer/scene_json.hpp"

namespace ahc::vis {

nlohmann::json boards_json(const std::vector<SceneBoard>& boards) {
  nlohmann::json data = nlohmann::json::array();
  for (const SceneBoard& board : boards) data.push_back(board_json(board));
  return data;
}

nlohmann::json answer_json(const std::vector<SceneBoard>& boards, const ShownAnswer& answer) {
  const Outcome& outcome = answer.outcome;
  nlohmann::json data{{"name", answer.name}};
  if (outcome.score) data["score"] = std::to_string(*outcome.score);  // a script's numbers end at 2^53
  if (outcome.is_rejected()) {
    data["rejection"] = {{"verdict", outcome.verdict}, {"headline", outcome.headline()}, {"message", outcome.message}};
  }
  for (std::size_t board = 0; board < answer.walks.size(); ++board) {
    data["walks"].push_back(walk_json(boards[board], answer.walks[board]));
  }
  if (!answer.page.empty()) data["page"] = answer.page;
  if (!answer.obstacle.empty()) data["obstacle"] = answer.obstacle;
  if (answer.text) data["text"] = *answer.text;
  if (answer.seconds) data["seconds"] = *answer.seconds;
  return data;
}

nlohmann::json replay_json(const Replay& replay) {
  nlohmann::json data{{"boards", boards_json(replay.boards)},
                      {"answers", nlohmann::json::array()},
                      {"search", nlohmann::json::array()},
                      {"isHigherBetter", replay.is_higher_better},
                      {"note", replay.note}};
  for (const ShownAnswer& answer : replay.answers) data["answers"].push_back(answer_json(replay.boards, answer));
  for (const ShownAnswer& answer : replay.search) data["search"].push_back(answer_json(replay.boards, answer));
  if (const auto& web = replay.web) data["web"] = {{"url", web->url}, {"input", web->input}, {"seed", web->seed}};
  if (replay.board) data["board"] = *replay.board;
  if (replay.step != kLastStep) data["step"] = replay.step;
  return data;
}

std::string paint_html(const Replay& replay) {
  return assemble_page({replay.title, "replay", !replay.search.empty(), replay.theme, replay.web.has_value()},
                       data_block("replay", replay_json(replay)));
}

}  // namespace ahc::vis
