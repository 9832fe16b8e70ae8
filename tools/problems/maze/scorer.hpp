// Reads what an answer claims of each maze, and judges that: its route by replay, and its length by the referee.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "maze/input.hpp"
#include "problems/maze/replay.hpp"

namespace ahc::maze {

struct Claim {
  std::optional<int> steps{};          // nothing for "no route"
  std::optional<std::string> moves{};  // nothing if the answer gives the number alone
};

// One claim for each maze. Throws InputError if the text is not an answer to this input.
std::vector<Claim> parse_claims(const Input& input, const Text& answer);

struct Ruling {
  std::string error{};             // empty if the claim is accepted
  bool is_proved = false;          // false if the route is legal but the maze too large to check for a shorter one
  std::optional<Replay> replay{};  // if the claim has a route
};

Ruling rule_on(const Maze& maze, const Claim& claim);

}  // namespace ahc::maze
