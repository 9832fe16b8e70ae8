#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <sstream>

#include "maze/random_mazes.hpp"
#include "maze/solver.hpp"
#include "problems/maze/generator.hpp"
#include "problems/maze/scorer.hpp"

namespace ahc::maze {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

// Checks every strategy's length against the referee's, and its route by replay. Returns whether there is a route.
bool expect_all_exact(const Maze& maze, const Format& format) {
  static const auto kStrategies = solver().strategies;
  const std::optional<int> fewest = fewest_steps(maze);
  const Input input{format, {maze}};
  for (const auto& strategy : kStrategies) {
    Context context{Budget::of_work(1'000'000'000)};
    context.settings.set(setting::kRoute, "1");
    const std::optional<Route> route = strategy.solve(input, context).at(0);
    EXPECT_EQ(route ? std::optional(route->steps) : std::nullopt, fewest) << strategy.name << to_text(maze, format);
    if (!route) continue;
    const Replay replay = replay_route(maze, moves_of(maze, route->cells));
    EXPECT_EQ(replay.fault, "") << strategy.name << to_text(maze, format);
    EXPECT_EQ(replay.steps, route->steps) << strategy.name << to_text(maze, format);
  }
  EXPECT_EQ(is_solvable(maze), fewest.has_value()) << to_text(maze, format);
  return fewest.has_value();
}

class EveryStrategy : public testing::TestWithParam<std::string> {
 protected:
  static void expect_exact_on_random_mazes(int count, int longest_side) {
    const Format& format = format_named(GetParam());
    Rng rng(longest_side);
    int solvable = 0;
    for (int i = 0; i < count && !HasFailure(); ++i) {
      solvable += expect_all_exact(random_maze(rng, format, longest_side), format);
    }
    EXPECT_GT(solvable, count / 5);
    EXPECT_LT(solvable, count * 19 / 20);
  }
};

TEST_P(EveryStrategy, IsExactOnCrowdedMazes) { expect_exact_on_random_mazes(2000, 7); }

TEST_P(EveryStrategy, IsExactOnMazesOfSeveralBlocks) { expect_exact_on_random_mazes(500, 26); }

// Corridors make routes far longer than the plain way out, so multi-source has to widen its slack several times.
TEST_P(EveryStrategy, IsExactInCorridors) {
  for (const char* const style : {"corridors", "cycles"}) {
    const Recipe recipe = recipe_from({{"format", GetParam()}, {"style", style}, {"size", "33"}});
    for (Seed seed = 0; seed < 25; ++seed) expect_all_exact(generate_maze(seed, recipe), recipe.format);
  }
}

INSTANTIATE_TEST_SUITE_P(Formats, EveryStrategy, testing::ValuesIn(format_names()),
                         [](const auto& format) { return format.param; });

TEST(MazeStrategies, AreExactWithManyKindsOfKey) {
  const Recipe recipe = recipe_from({{"format", "allkeys"}, {"size", "13"}, {"kinds", "13"}, {"cycles", "3"}});
  for (Seed seed = 0; seed < 20; ++seed) expect_all_exact(generate_maze(seed, recipe), recipe.format);
}

// No format has both a quota and doors, or doors and portals, but the model does.
TEST(MazeStrategies, AreExactOnTheWholeModel) {
  const Format everything{"everything", "R C K", Quota::kInHeader, 'S', '>', '$', "abcde", "ABCDE", "none"};
  Rng rng(1);
  for (int i = 0; i < 1500; ++i) expect_all_exact(random_maze(rng, everything, 10), everything);
}

// Each kind has one key, so that `places` treats the dead ends apart. Loops, portals and exits cut those short.
TEST(MazeStrategies, AreExactWithKeysInDeadEnds) {
  const Format everything{"everything", "R C K", Quota::kInHeader, 'S', '>', '$', "abcdefg", "ABCDEFG", "none"};
  Rng rng(2);
  int solvable = 0;
  for (Seed seed = 0; seed < 1500 && !HasFailure(); ++seed) {
    const bool has_exit = rng.chance(0.4);
    const int kinds = rng.between(1, 7);
    const Recipe recipe{.format = has_exit ? everything : format_named("allkeys"),
                        .size = rng.between(7, 13),
                        .style = rng.chance(0.5) ? Style::kVault : Style::kCycles,
                        .cycles = rng.between(0, 2),
                        .kinds = kinds,
                        .keys = kinds + int{rng.chance(0.2)},
                        .doors = rng.between(0, kinds + 2),
                        .portals = has_exit && rng.chance(0.3) ? 2 : 0,
                        .needed = kinds};
    solvable += expect_all_exact(generate_maze(seed, recipe), recipe.format);
  }
  EXPECT_GT(solvable, 1000);
}

TEST(MazeStrategies, SolveAVaultInLittleWork) {
  const Recipe recipe = recipe_from({{"format", "allkeys"}, {"style", "vault"}});
  for (Seed seed = 0; seed < 10; ++seed) {
    const Maze maze = generate_maze(seed, recipe);
    Budget budget = Budget::of_work(5000);
    EXPECT_EQ(best_search(maze, search::Limits(budget), Detail::kSteps).has_value(), is_solvable(maze));
  }
}

TEST(MazeStrategies, CountTheKeySetsThatDiffer) {
  EXPECT_EQ(key_set_count(maze_from("1 6 0\nS0123E\n")), 1U);
  EXPECT_EQ(key_set_count(maze_from("1 6 2\nS0123E\n")), 6U);
  EXPECT_EQ(key_set_count(maze_from("1 6 4\nS0123E\n")), 16U);
  EXPECT_EQ(key_set_count(maze_from("1 7\n0abcAB1\n", "boj1194")), 4U);
}

std::string solve_text(const std::string& text, const KeyValues& environment) {
  Settings settings;
  for (const auto& [name, value] : environment) settings.set(name, value);
  std::istringstream in(text);
  return solve(solver(), settings, in);
}

TEST(MazeSolver, WordsEachMazeOfAFileInTurn) {
  const std::string text = "3\n1 7 1\nS$#$0.E\n1 2 1\nSE\n2 1 0\nE\nS\n";
  EXPECT_EQ(solve_text(text, {}), "4\noop!\n1\n");
  EXPECT_EQ(solve_text(text, {{setting::kRoute, "1"}}), "4\nR(0,3)RRR\noop!\n1\nU\n");
}

TEST(MazeSolver, StopsAtALimitRatherThanGuess) {
  const Recipe recipe = recipe_from({{"size", "800"}});
  const std::string text = to_text(generate_maze(1, recipe), recipe.format);
  for (const auto maze_solver = solver(); const auto& strategy : maze_solver.strategies) {
    const auto solve_under = [&](const char* limit, const char* value) {
      return [&, limit, value] { solve_text(text, {{ahc::setting::kStrategy, strategy.name}, {limit, value}}); };
    };
    EXPECT_THAT(solve_under(ahc::setting::kWork, "10"), ThrowsMessage<LimitError>(HasSubstr("limit of work")));
    EXPECT_THAT(solve_under(ahc::setting::kTimeLimit, "1e-9"), ThrowsMessage<LimitError>(HasSubstr("time limit")));
    EXPECT_THAT(solve_under(ahc::setting::kMemoryLimit, "9"), ThrowsMessage<LimitError>(HasSubstr("memory limit")));
  }
}

}  // namespace
}  // namespace ahc::maze
