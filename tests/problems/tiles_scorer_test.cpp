#include <gmock/gmock.h>

#include "problems/tiles/official.hpp"

namespace ahc::tiles {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

ScoreDetail score_on_small_board(std::string_view answer) {
  return compute_score_detail(parse_input({"board", "0 0\n0 1 1\n2 3 4\n2 5 4\n1 2 3\n4 5 6\n7 8 9\n"}), answer);
}

TEST(TilesScorer, AddsThePointsWalkedWithTheStart) {
  EXPECT_EQ(score_on_small_board("").score, 1);
  const ScoreDetail detail = score_on_small_board("RDDL");
  EXPECT_EQ(detail.score, 1 + 2 + 5 + 8 + 7);
  EXPECT_THAT(detail.cells, ElementsAre(0, 1, 4, 7, 6));
  EXPECT_THAT(detail.tile_counts, ElementsAre(1, 1, 1, 1, 0, 1));
}

TEST(TilesScorer, TrimsUnicodeSpaceButNotAByteOrderMark) {
  EXPECT_EQ(score_on_small_board(" \u3000RD\u00A0\r\n").score, 8);
  const ScoreDetail detail = score_on_small_board("\uFEFFRD");
  EXPECT_EQ(detail.error, "Illegal output");
  EXPECT_THAT(detail.faults.at(0).explanation, HasSubstr("U+FEFF"));
  EXPECT_EQ(score_on_small_board("R D").error, "Illegal output");
  EXPECT_EQ(score_on_small_board("r").error, "Illegal output");
}

TEST(TilesScorer, StopsBeforeACellOffTheBoard) {
  const ScoreDetail detail = score_on_small_board("RUD");
  EXPECT_EQ(detail.error, "Out of range");
  EXPECT_EQ(detail.score, 0);
  EXPECT_THAT(detail.cells, ElementsAre(0, 1));
}

TEST(TilesScorer, GoesOnAfterAUsedTileAndLetsALaterErrorWin) {
  const ScoreDetail twice = score_on_small_board("RRD");
  EXPECT_EQ(twice.error, "Stepped on the same tile twice");
  EXPECT_EQ(twice.score, 0);
  EXPECT_THAT(twice.tile_counts, ElementsAre(1, 2, 0, 0, 1, 0));
  EXPECT_EQ(score_on_small_board("RRR").error, "Out of range");
  const ScoreDetail both = score_on_small_board("RRDx");
  EXPECT_EQ(both.error, "Illegal output");
  EXPECT_EQ(both.faults.front().step, 2U);
  EXPECT_EQ(both.faults.back().step, 4U);
}

TEST(TilesGenerator, StartsSeedZeroAsTheOfficialFileDoes) {
  EXPECT_TRUE(to_text(generate_input(0)).starts_with("1 49\n"));
}

TEST(TilesGenerator, MakesBoardsThatReadBack) {
  for (int size = 1; size <= 30; ++size) {
    const Input input = generate_input(~std::uint64_t{0} - size, size);
    EXPECT_EQ(parse_input({"board", to_text(input)}), input);
  }
}

}  // namespace
}  // namespace ahc::tiles
