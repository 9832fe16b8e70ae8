// Judges what an answer claims of one maze: its route by replay, and its length by the referee.
#pragma once

#include <optional>
#include <string>

#include "maze/model.hpp"
#include "problems/maze/claims.hpp"
#include "problems/maze/replay.hpp"

namespace ahc::maze {

struct Ruling {
  std::string error{};             // empty if the claim is accepted
  bool is_proved = false;          // false if the route is legal but the maze too large to check for a shorter one
  std::optional<Replay> replay{};  // if the claim has a route
};

Ruling rule_on(const Maze& maze, const Claim& claim);

}  // namespace ahc::maze
