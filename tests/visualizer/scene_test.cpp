// The Scenes that the problems make, against their scorers and States.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "maze/draw.hpp"
#include "maze/input.hpp"
#include "problems/tiles/official.hpp"
#include "tiles/draw.hpp"
#include "visualizer/sample_scenes.hpp"

namespace ahc {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

TEST(TilesScene, AgreesWithTheScorerAndTheStateOnRandomWalks) {
  Rng rng(1);
  for (int seed = 0; seed < 300; ++seed) {
    const tiles::Input input = tiles::generate_input(seed, 1 + seed % 9);
    const tiles::Answer answer = random_tiles_answer(input, rng);
    const Scene scene = scene_of(input, answer);
    const tiles::ScoreDetail detail = tiles::compute_score_detail(input, tiles::to_text(answer));
    ASSERT_EQ(scene.walk.steps.back().score, detail.score);

    tiles::State state(input);
    for (const Direction direction : answer) state.apply(direction);
    const Scene of_state = scene_of(state);
    ASSERT_EQ(of_state.walk.steps, std::vector{scene.walk.steps.back()});
    const std::vector<CellUse> uses = cell_uses(scene, kLastStep);
    const std::vector<CellUse> state_uses = cell_uses(of_state, kLastStep);
    for (Cell cell = 0; cell < input.grid().cell_count(); ++cell) {
      const bool is_left_out = detail.tile_counts[input.tile[cell]] == 0;
      ASSERT_EQ(uses[cell] == CellUse::kLeftOut, is_left_out);
      ASSERT_EQ(state_uses[cell] == CellUse::kLeftOut, is_left_out);
    }
  }
}

TEST(TilesScene, EndsAtTheFirstFault) {
  struct Wrong {
    const char* answer;
    std::size_t last_step;
    Cell cell;
    const char* cause;
  };
  for (const Wrong& wrong : {Wrong{"DRUx", 2, 1, "already used"}, Wrong{"DDD", 2, 6, "leaves the board"},
                             Wrong{"x", 0, 0, "is not U, D, L or R"}}) {
    const Walk walk = small_tiles_scene(wrong.answer).walk;
    EXPECT_EQ(walk.last_step(), wrong.last_step) << wrong.answer;
    ASSERT_TRUE(walk.fault);
    EXPECT_EQ(walk.fault->cell, wrong.cell);
    EXPECT_THAT(walk.fault->explanation, HasSubstr(wrong.cause));
  }
}

TEST(MazeScene, AJumpIsFreeAndANewKeyBeginsALeg) {
  const Walk walk = portal_maze_scene("4\nRR(2,2)RR\n").walk;
  std::vector<std::int64_t> lengths(walk.steps.size());
  std::ranges::transform(walk.steps, lengths.begin(), &WalkStep::score);
  EXPECT_THAT(lengths, ElementsAre(0, 1, 2, 2, 3, 4));
  ASSERT_EQ(walk.legs.size(), 3);
  EXPECT_EQ(walk.legs[1].first_step, 1);
  EXPECT_EQ(walk.legs[2].name, "holding 0 6");
  EXPECT_EQ(walk.legs[2].cause, "took key 6");
  EXPECT_NE(walk.legs[1].hue, walk.legs[2].hue) << "these two kinds of key share a hue";
  EXPECT_FALSE(walk.fault);
}

TEST(MazeScene, ExplainsAnswersWithNoRouteToDraw) {
  EXPECT_EQ(caption_of(portal_maze_scene("oop!"), kLastStep), "no route");
  EXPECT_EQ(caption_of(portal_maze_scene("4"), kLastStep), "length 4");
  EXPECT_THAT(portal_maze_scene("4").walk.remark, HasSubstr("--route"));
  EXPECT_THAT(portal_maze_scene("four").walk.fault->explanation, HasSubstr("expected a number"));
  EXPECT_THAT(portal_maze_scene("2 RD").walk.fault->explanation, HasSubstr("wall at (1,1)"));
}

TEST(MazeScene, DrawsEveryMazeAndMarksTheWrongOnes) {
  const Text input{"input", "2\n1 2 0\nSE\n1 3 0\nS.E\n"};
  const std::vector<Scene> scenes = make_built_in_problem("maze", {})->scenes(input, Text{"answer", "1 R 1 R"});
  ASSERT_EQ(scenes.size(), 2);
  EXPECT_EQ(scenes[1].walk.remark, "maze 2 of 2");
  EXPECT_FALSE(scenes[0].walk.fault);
  EXPECT_TRUE(scenes[1].walk.fault);
}

TEST(Draw, PrintsAStateToStandardError) {
  const maze::Input input = maze::parse_input({"input", "1 4 1\nS3.E\n"});
  maze::State state(input.mazes.front());
  state.apply(1);
  state.apply(2);
  testing::internal::CaptureStderr();
  draw(state, input.format);
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "  3 ● E \nlength 2, holding 3\n");
}

}  // namespace
}  // namespace ahc
