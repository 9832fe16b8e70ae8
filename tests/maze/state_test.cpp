#include "maze/state.hpp"

#include <gtest/gtest.h>

#include "kit/state_laws.hpp"
#include "maze/answer.hpp"
#include "maze/random_mazes.hpp"
#include "problems/maze/scorer.hpp"
#include "search/exact.hpp"

namespace ahc::maze {
namespace {

static_assert(search::State<State> && search::ExactState<State>);

// Unlike a shortest route, a random game may walk from one portal to the next, or come back out of the one it entered.
std::optional<std::int64_t> score_by_replay(const Maze& maze, const kit::Line<State>& line) {
  if (!line.empty() && line.back() == State::kHub) return std::nullopt;
  std::string moves;
  Cell from = maze.start;
  bool is_jump = false;
  for (const Cell to : line) {
    if (to != State::kHub && to != from) {
      moves += is_jump ? moves_of(maze, {from, to}) : std::string(1, letter_of(maze.grid.direction_between(from, to)));
      from = to;
    }
    is_jump = to == State::kHub;
  }
  const Replay replay = replay_route(maze, moves);
  EXPECT_EQ(replay.cells.back(), from) << "every listed action is legal: " << replay.fault;
  return replay.fault.empty() ? std::optional(-replay.steps) : std::nullopt;
}

TEST(MazeState, KeepsTheStateLaws) {
  Rng rng(0);
  for (const Format& format : kFormats) {
    for (int i = 0; i < 25; ++i) {
      const Maze maze = random_maze(rng, format, 6, 3);
      const auto referee = [&](const kit::Line<State>& line) { return score_by_replay(maze, line); };
      kit::check_state_laws(State(maze), kit::Referee<State>(referee), {.count = 3, .longest = 40});
    }
  }
}

TEST(MazeState, ReachesThePortalsThroughOneHub) {
  const Maze maze = maze_from("1 7 0\nS$#$#$E\n");
  State state(maze);
  state.apply(1);
  EXPECT_EQ(kit::actions_of(state), (kit::Line<State>{0, State::kHub}));
  state.apply(State::kHub);
  EXPECT_EQ(kit::actions_of(state), (kit::Line<State>{1, 3, 5}));
  state.apply(5);
  EXPECT_EQ(state.score(), -1);
}

}  // namespace
}  // namespace ahc::maze
