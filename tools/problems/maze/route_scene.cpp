#include "problems/maze/route_scene.hpp"

#include <string>
#include <vector>

#include "maze/scene.hpp"
#include "problems/maze/claims.hpp"
#include "problems/maze/replay.hpp"
#include "problems/maze/scorer.hpp"
#include "support/format.hpp"

namespace ahc::maze {
namespace {

Scene scene_of_start(const Maze& maze, const Format& format) {
  return scene_of(maze, format, std::vector<Visit>{{maze.start, 0, 0}});
}

Scene scene_of_claim(const Maze& maze, const Format& format, const Claim& claim) {
  if (!claim.moves) {
    Scene scene = scene_of_start(maze, format);
    if (!claim.steps) scene.walk.remark = "the answer is that there is no route";
    if (claim.steps > 0) scene.walk.remark = fmt::format("the answer is {}, with no route (see --route)", *claim.steps);
    return scene;
  }
  const Replay replay = replay_route(maze, *claim.moves);
  std::vector<Visit> visits{{maze.start, 0, 0}};
  for (const char letter : *claim.moves) {
    const bool is_step = direction_of(letter).has_value();
    const std::size_t move = visits.size();
    if (move == replay.cells.size()) break;
    if (is_step || letter == '(')
      visits.push_back({replay.cells[move], replay.held[move], visits.back().steps + is_step});
  }
  Scene scene = scene_of(maze, format, visits);
  if (!replay.fault.empty()) scene.walk.fault = {replay.cells.back(), replay.fault};
  return scene;
}

// Among several mazes, the reader must see which is which, and which ones are answered wrongly.
void tell_apart(const Input& input, const std::vector<Claim>& claims, std::vector<Scene>& scenes) {
  for (std::size_t i = 0; i < scenes.size(); ++i) {
    Walk& walk = scenes[i].walk;
    walk.remark = fmt::format("maze {} of {}{}{}", i + 1, scenes.size(), walk.remark.empty() ? "" : ": ", walk.remark);
    if (claims.empty() || walk.fault) continue;
    const std::string error = rule_on(input.mazes[i], claims[i]).error;
    if (!error.empty()) walk.fault = {walk.steps.back().cell, error};
  }
}

}  // namespace

std::vector<Scene> scenes_of_answer(const Input& input, const std::optional<Text>& answer) {
  std::vector<Claim> claims;
  std::optional<WalkFault> unreadable;
  try {
    if (answer) claims = parse_claims(input, *answer);
  } catch (const InputError& error) {
    unreadable = {input.mazes.front().start, error.what()};
  }
  std::vector<Scene> scenes;
  scenes.reserve(input.mazes.size());
  for (const Maze& maze : input.mazes) {
    scenes.push_back(claims.empty() ? scene_of_start(maze, input.format)
                                    : scene_of_claim(maze, input.format, claims[scenes.size()]));
  }
  if (unreadable) scenes.front().walk.fault = unreadable;
  if (scenes.size() > 1) tell_apart(input, claims, scenes);
  return scenes;
}

}  // namespace ahc::maze
