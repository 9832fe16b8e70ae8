#include "visualizer/html_painter.hpp"

#include "visualizer/page.hpp"
#include "visualizer/scene_json.hpp"

namespace ahc::vis {

std::string paint_html(const Replay& replay) {
  nlohmann::json data{
      {"board", board_json(replay.board)}, {"walks", nlohmann::json::array()}, {"search", nlohmann::json::array()}};
  if (replay.step != kLastStep) data["step"] = replay.step;
  for (const auto& [name, walk] : replay.walks) {
    data["walks"].push_back({{"name", name}, {"walk", walk_json(replay.board, walk)}});
  }
  for (const auto& [seconds, walk] : replay.search) {
    data["search"].push_back(
        {{"seconds", seconds}, {"score", walk.steps.back().score}, {"walk", walk_json(replay.board, walk)}});
  }
  return assemble_page({replay.title, "replay", !replay.search.empty(), replay.theme}, data_block("replay", data));
}

}  // namespace ahc::vis
