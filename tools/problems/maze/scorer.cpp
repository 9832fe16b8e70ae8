#include "problems/maze/scorer.hpp"

#include "problems/maze/referee.hpp"
#include "support/format.hpp"

namespace ahc::maze {
namespace {

std::string error_in_route(const Replay& replay, int claimed) {
  if (!replay.fault.empty() || replay.steps == claimed) return replay.fault;
  return fmt::format("the answer is {}, but its route has {} steps", claimed, replay.steps);
}

std::string error_in_length(const Maze& maze, int claimed) {
  const std::optional<int> fewest = fewest_steps(maze);
  if (!fewest) return fmt::format("the answer is {}, but the maze has no route", claimed);
  if (*fewest != claimed) return fmt::format("the answer is {}, but a shortest route has {} steps", claimed, *fewest);
  return "";
}

}  // namespace

Ruling rule_on(const Maze& maze, const Claim& claim) {
  if (!claim.steps) {
    if (is_solvable(maze)) return {.error = "the answer is that there is no route, but there is one"};
    return {.is_proved = true};
  }
  Ruling ruling;
  // A route of no steps is an empty line.
  if (claim.moves || claim.steps == 0) {
    ruling.replay = replay_route(maze, claim.moves.value_or(""));
    ruling.error = error_in_route(*ruling.replay, *claim.steps);
    if (!ruling.error.empty()) return ruling;
  }
  if (referee_states(maze) <= kMostRefereeStates) {
    ruling.error = error_in_length(maze, *claim.steps);
    ruling.is_proved = ruling.error.empty();
  } else if (!ruling.replay) {
    ruling.error =
        "the maze is too large to check an answer without a route. Print the route on the next line, as --route does";
  }
  return ruling;
}

}  // namespace ahc::maze
