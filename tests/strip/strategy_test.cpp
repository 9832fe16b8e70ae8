#include "tiles/strip/strategy.hpp"

#include <gtest/gtest.h>

#include "strip/naive.hpp"

namespace ahc::tiles::strip {
namespace {

Answer strip_answer(const Input& input, std::int64_t work, const std::string& kernel = "fastest") {
  Context context{Budget::of_work(work)};
  context.settings.set(setting::of_parameter("kernel"), kernel);
  return strip_strategy().solve(input, context);
}

int strip_score(const Input& input, std::int64_t work) {
  return naive::official_score(input, strip_answer(input, work));
}

// Tiles of `tile_length` cells, all lying in rows.
Input regular_input(int size, int tile_length, int points) {
  Input input{size, size / 2 * size + size / 2, {}, std::vector(size * size, points)};
  for (Cell cell = 0; cell < size * size; ++cell) input.tile.push_back(cell / tile_length);
  return input;
}

TEST(StripStrategy, IsOptimalWhereBruteForceCanTell) {
  Rng rng(1);
  for (int trial = 0; trial < 60; ++trial) {
    const Input input = trial < 50 ? naive::random_input(1 + trial % 4, rng) : generate_input(trial, 5 + trial % 2);
    const Rectangle whole{0, 0, input.size, input.size};
    ASSERT_EQ(strip_score(input, 0), naive::best_within(input, {input.start}, whole, input.points)) << to_text(input);
  }
}

TEST(StripStrategy, ReachesTheOptimumJustBeyondTheExactSize) {
  for (int seed = 0; seed < 4; ++seed) {
    const Input input = generate_input(seed, kLargestExactSize + 1);
    const Floor floor(input);
    Path optimal(floor);
    const Window whole{{0, 0, input.size, input.size}};
    Rerouter(floor, fastest_kernel()).reroute(optimal, whole, kExact, [&](Cell cell) { return input.points[cell]; });
    EXPECT_EQ(strip_score(input, 3000), optimal.score());
  }
}

TEST(StripStrategy, RepeatsBitForBitWithEitherKernel) {
  const Input input = generate_input(0, 30);
  const Answer answer = strip_answer(input, 4000);
  EXPECT_EQ(strip_answer(input, 4000), answer);
  EXPECT_EQ(strip_answer(input, 4000, "portable"), answer);
}

TEST(StripStrategy, ScoresWellFromEachCorner) {
  Input input = generate_input(1000);
  for (const Cell corner : {0, 49, 2450, 2499}) {
    input.start = corner;
    EXPECT_GT(strip_score(input, 10'000), 63'000) << "from cell " << corner;
  }
}

TEST(StripStrategy, CoversALargeFloorWithLittleWork) {
  const Input input = generate_input(1000, 150);
  EXPECT_GT(strip_score(input, 40'000), 24 * 150 * 150);
}

TEST(StripStrategy, WalksNearlyAllSingleTilesOfTheMostPoints) {
  EXPECT_GE(strip_score(regular_input(50, 1, kMostPoints), 30'000), 2475 * kMostPoints);
}

TEST(StripStrategy, WalksAllItCanOfAlignedPairs) {
  // A path cannot cross a pair from one half to the other, so it stays in the two columns of one seam between tiles.
  EXPECT_EQ(strip_score(regular_input(50, 2, 1), 30'000), 2 * 50);
}

TEST(StripStrategy, GivesAValidAnswerWithNoPointsOrNoBudget) {
  EXPECT_EQ(strip_score(regular_input(20, 1, 0), 2000), 0);
  const Input input = generate_input(0);
  EXPECT_EQ(strip_score(input, 0), input.points[input.start]);
}

}  // namespace
}  // namespace ahc::tiles::strip
