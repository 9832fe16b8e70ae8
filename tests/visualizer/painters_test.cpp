// The pictures in characters, and what the other painters do with users' text. tests/web looks at the pages.
#include "visualizer/painters.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "problems/tiles/official.hpp"
#include "tiles/draw.hpp"
#include "visualizer/sample_scenes.hpp"

namespace ahc::vis {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

TEST(TextPainter, FullFormHasBordersValuesAndPath) {
  EXPECT_EQ(plain_picture(small_tiles_scene("DRD")),
            "┌───────┬───┐\n"
            "│10● 20·│30 │\n"
            "├──┃┬───┤   │\n"
            "│40┗━━5┓│60 │\n"
            "├───┼──┃┴───┤\n"
            "│70 │80◆  9·│\n"
            "└───┴───────┘\n"
            "score 135, step 3 of 3, 2 tiles left out\n");
}

TEST(TextPainter, ShorterFormsKeepThePathAndWhatIsLeftOut) {
  EXPECT_THAT(plain_picture(small_tiles_scene("DRD"), 6), StartsWith("● · 30\n┗━┓ 60\n70◆ · \n"));
  EXPECT_THAT(plain_picture(small_tiles_scene("DRD"), 3), StartsWith("●·3\n┗┓6\n7◆·\n"));
}

TEST(TextPainter, AJumpBreaksTheLine) {
  EXPECT_THAT(plain_picture(portal_maze_scene("4 RR(2,2)RR")), StartsWith("●━0━$     \n▒▒▒▒▒▒▒▒▒▒\n    $━6━◆ \n"));
}

TEST(TextPainter, EveryBoardFitsEveryWidthAndShowsWhereItsWalkEnds) {
  Rng rng(2);
  for (int seed = 0; seed < 200; ++seed) {
    const tiles::Input input = tiles::generate_input(seed, 2 + seed % 50);
    const Scene scene = scene_of(input, random_tiles_answer(input, rng));
    const int width = rng.between(1, 100);
    const Letters lines = TextPainter(scene, kLastStep).whole_board(width);
    int ends = 0;
    for (const std::vector<Letter>& line : lines) {
      ASSERT_EQ(line.size(), lines.front().size());
      ASSERT_LE(line.size(), width);
      ends += static_cast<int>(std::ranges::count(line, Ink::kEnd, &Letter::ink));
    }
    ASSERT_EQ(ends, scene.walk.last_step() > 0 ? 1 : 0);
  }
}

TEST(TerminalPainter, ColourChangesNoCharacter) {
  for (const Scene& scene : {small_tiles_scene("DRU"), portal_maze_scene("4 RR(2,2)RR")}) {
    std::string coloured = paint_terminal(scene, {.colour = true});
    ASSERT_THAT(coloured, HasSubstr("\x1b["));
    for (std::size_t at = 0; (at = coloured.find('\x1b', at)) != std::string::npos;) {
      coloured.erase(at, coloured.find('m', at) + 1 - at);
    }
    EXPECT_EQ(coloured, paint_terminal(scene, {}));
  }
}

TEST(TerminalPainter, AFaultShowsOnlyOnceItIsReached) {
  EXPECT_THAT(paint_terminal(small_tiles_scene("DRU"), {}), HasSubstr("20╳"));
  EXPECT_THAT(paint_terminal(small_tiles_scene("DRU"), {.step = 1}), Not(HasSubstr("╳")));
}

TEST(Painters, UsersTextStaysText) {
  const std::string text = "</script><b>\x1b[2J\xFF{title}";
  Scene scene = small_tiles_scene("");
  scene.walk.fault = {0, text};
  scene.walk.remark = text;
  for (const std::string& picture :
       {paint_svg(scene, {.title = text}),
        paint_html({text, {scene.board}, {{text, {0, "WA", text, text}, {scene.walk}, text, text, text}}})}) {
    for (const char* raw : {"<b>", "\x1b", "\xFF"}) EXPECT_THAT(picture, Not(HasSubstr(raw)));
    EXPECT_THAT(picture, HasSubstr("&lt;/script&gt;&lt;b&gt;\\x1B[2J\\xFF{title}"));
  }
  EXPECT_THAT(paint_terminal(scene, {}), Not(HasSubstr("\x1b")));
}

}  // namespace
}  // namespace ahc::vis
