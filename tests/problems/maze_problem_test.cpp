#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "maze/input.hpp"
#include "problems/maze/generator.hpp"
#include "problems/maze/scorer.hpp"
#include "problems/registry.hpp"

namespace ahc::maze {
namespace {

using testing::HasSubstr;

constexpr const char* kPortalMaze = "2 7 1\nS$#$0.E\n..#....\n";

Judgement judge_maze(const std::string& input, const std::string& answer, const std::string& format = "gems") {
  return make_problem({{"format", format}})->judge({"in.txt", input}, {"out.txt", answer});
}

TEST(MazeReplay, GivesTheCellsAndTheKeysHeld) {
  const Replay replay = replay_route(parse_input({"in.txt", kPortalMaze}).mazes[0], "R(0,3)RRR");
  EXPECT_EQ(replay.cells, (std::vector<Cell>{0, 1, 3, 4, 5, 6}));
  EXPECT_EQ(replay.held, (std::vector<KeySet>{0, 0, 0, 1, 1, 1}));
  EXPECT_EQ(replay.steps, 4);
  EXPECT_EQ(replay.fault, "");
}

TEST(MazeScorer, AcceptsAShortestRouteOrItsLengthAlone) {
  EXPECT_EQ(judge_maze(kPortalMaze, "4\nR(0,3)RRR\n").score, 4);
  EXPECT_EQ(judge_maze(kPortalMaze, "4\r\n").score, 4);
  EXPECT_EQ(judge_maze("@.A\n", "0\n\n", "allkeys").score, 0);
}

TEST(MazeScorer, SaysWhereAnAnswerGoesWrong) {
  const KeyValues errors{
      {"4\nU", "move 1, from (0,0): U leaves the maze"},
      {"4\nRR", "move 2, from (0,1): R runs into the wall at (0,2)"},
      {"4\nRx", "move 2, from (0,1): 'x' (U+0078) is not U, D, L, R or a jump"},
      {"4\n(0,3)", "move 1, from (0,0): a jump must start on a portal"},
      {"4\nR(0,4)", "move 2, from (0,1): the jump's end (0,4) is not another portal"},
      {"4\nR(-1,9)", "move 2, from (0,1): the jump's end (-1,9) is not another portal"},
      {"4\nR(0,3", "move 2, from (0,1): a jump is written (row,column), not '(0,3'"},
      {"4\nR(0,3)R", "the route ends at (0,4), which is not an exit"},
      {"6\nR(0,3)DRRRU", "the route ends at (0,6) with 0 of the 1 kinds of key needed"},
      {"5\nR(0,3)RRR", "the answer is 5, but its route has 4 steps"},
      {"6\nDRU(0,3)RRR", "the answer is 6, but a shortest route has 4 steps"},
      {"3", "the answer is 3, but a shortest route has 4 steps"},
      {"oop!", "the answer is that there is no route, but there is one"},
      {"-1", "out.txt:1:1: expected a number of steps or 'oop!', but found '-1'"},
      {"4\n4", "out.txt:2:1: unexpected '4' after the last answer"},
      {"", "out.txt:1: the file ends here; expected a number of steps or 'oop!' for maze 1"},
  };
  for (const auto& [answer, error] : errors) {
    const Judgement judgement = judge_maze(kPortalMaze, answer);
    EXPECT_EQ(judgement.error, error);
    EXPECT_FALSE(judgement.score);
  }
  EXPECT_THAT(judge_maze("1 4\n0Aa1\n", "3\nRRR", "boj1194").error, HasSubstr("door at (0,1) without its key"));
}

TEST(MazeScorer, AcceptsATrueNoRouteWithoutAScore) {
  const Judgement judgement = judge_maze("1 3 2\nS0E\n", "oop!\n");
  EXPECT_TRUE(judgement.accepted());
  EXPECT_FALSE(judgement.score);
}

TEST(MazeScorer, SumsTheMazesOfAFileAndNamesTheOneAtFault) {
  const std::string input = "3\n1 2 0\nSE\n1 2 1\nSE\n1 3 0\nS.E\n";
  EXPECT_EQ(judge_maze(input, "1\nR\noop!\n2\nRR\n").score, 3);
  EXPECT_THAT(judge_maze(input, "1\noop!\n2\nRL\n").error, testing::StartsWith("maze 3: "));
}

TEST(MazeScorer, SaysWhatItCannotCheckInALargeMaze) {
  const std::string input = "@abcdefghijklmnopqrstuvwxyz\n";
  const Judgement judgement = judge_maze(input, "26\n" + std::string(26, 'R'), "allkeys");
  EXPECT_EQ(judgement.score, 26);
  EXPECT_THAT(judgement.note, HasSubstr("optimality is unchecked"));
  EXPECT_THAT(judge_maze(input, "26\n", "allkeys").error, HasSubstr("Print the route"));
  EXPECT_FALSE(judge_maze(input, "-1\n", "allkeys").accepted());
}

TEST(MazeGenerator, MakesMostlySolvableMazesInEveryFormatAndStyle) {
  for (const std::string& format : format_names()) {
    for (const char* const style : {"open", "corridors", "cycles", "vault"}) {
      const Recipe recipe = recipe_from({{"format", format}, {"style", style}, {"size", "16"}});
      int solvable = 0;
      for (Seed seed = 0; seed < 100; ++seed) {
        const Maze maze = generate_maze(seed, recipe);
        ASSERT_EQ(parse_input({"in.txt", to_text(maze, recipe.format)}, recipe.format).mazes[0], maze);
        solvable += is_solvable(maze);
      }
      EXPECT_THAT(solvable, testing::AllOf(testing::Gt(75), testing::Lt(100))) << format << " " << style;
    }
  }
}

TEST(MazeGenerator, MakesAVaultOfFourTreesRoundAHall) {
  const Maze vault = generate_maze(1, recipe_from({{"format", "allkeys"}, {"style", "vault"}}));
  EXPECT_EQ(vault.grid, (Grid{81, 81}));
  EXPECT_EQ(vault.start, vault.grid.cell_at(40, 40));
  EXPECT_EQ(vault.keys.size(), 26U);
  EXPECT_EQ(vault.doors.size(), 26U);
  const auto is_open = [&](int row, int column) {
    return !vault.squares[vault.grid.cell_at(row, column)].is(Terrain::kWall);
  };
  int open_cells = 0;
  for (int row = 0; row < 81; ++row) {
    EXPECT_EQ(is_open(row, 40), std::abs(row - 40) <= 1) << row;
    EXPECT_EQ(is_open(40, row), std::abs(row - 40) <= 1) << row;
    for (int column = 0; column < 81; ++column) open_cells += is_open(row, column);
  }
  EXPECT_EQ(open_cells, 4 * (400 + 399) + 5);  // each tree's rooms and the gaps between them, and the hall
  EXPECT_THROW(recipe_from({{"style", "vault"}, {"size", "4"}}), InputError);
}

TEST(MazeGenerator, FollowsItsSettings) {
  const Maze gems = generate_maze(
      1, recipe_from(
             {{"size", "60"}, {"walls", "0.1"}, {"kinds", "7"}, {"keys", "20"}, {"portals", "9"}, {"needed", "3"}}));
  EXPECT_EQ(gems.grid, (Grid{60, 60}));
  EXPECT_NEAR(std::ranges::count(gems.squares, Square(Terrain::kWall)), 360, 60);
  EXPECT_EQ(gems.key_kinds, 0b1111111U);
  EXPECT_EQ(gems.keys.size(), 20U);
  EXPECT_EQ(gems.portals.size(), 9U);
  EXPECT_EQ(gems.keys_needed, 3);
  EXPECT_EQ(generate_maze(1, recipe_from({{"format", "boj1194"}, {"doors", "11"}})).doors.size(), 11U);
}

// A tree has one link fewer than it has cells, and each wall knocked through adds a cycle.
TEST(MazeGenerator, DigsAsManyCyclesAsItIsAsked) {
  constexpr Seed kSeedWithNothingWalledIn = 2;
  for (const int cycles : {0, 7}) {
    const Maze maze =
        generate_maze(kSeedWithNothingWalledIn,
                      recipe_from({{"style", "cycles"}, {"cycles", std::to_string(cycles)}, {"size", "21"}}));
    const auto is_open = [&](Cell cell) { return !maze.squares[cell].is(Terrain::kWall); };
    int links_less_cells = 0;
    for (Cell cell = 0; cell < maze.grid.cell_count(); ++cell) {
      if (is_open(cell)) links_less_cells += is_open(cell + 1) + is_open(cell + maze.grid.columns) - 1;
    }
    EXPECT_EQ(links_less_cells, cycles - 1);
  }
}

TEST(MazeGenerator, FitsItsItemsIntoSolidRockOrSaysWhyNot) {
  EXPECT_EQ(generate_maze(0, recipe_from({{"size", "5"}, {"walls", "1"}})).keys.size(), 15U);
  EXPECT_THROW(generate_maze(0, recipe_from({{"size", "4"}})), InputError);
  EXPECT_THROW(recipe_from({{"doors", "1"}}), InputError);
  EXPECT_THROW(recipe_from({{"format", "anykey"}, {"kinds", "2"}}), InputError);
  EXPECT_THROW(recipe_from({{"sise", "9"}}), InputError);
}

}  // namespace
}  // namespace ahc::maze
