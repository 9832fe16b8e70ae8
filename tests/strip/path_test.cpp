#include "tiles/strip/path.hpp"

#include <gtest/gtest.h>

#include "strip/naive.hpp"
#include "tiles/strip/recombination.hpp"

namespace ahc::tiles::strip {
namespace {

Input single_tiles_from_corner(int size, std::vector<int> points) {
  std::vector<int> tile(size * size);
  std::iota(tile.begin(), tile.end(), 0);
  return {size, 0, tile, std::move(points)};
}

TEST(StripOrder, SplicesLikeAVector) {
  constexpr int kCells = 2000;
  Rng rng(1);
  Order order(kCells, 0);
  std::vector<Cell> expected{0};
  for (Cell fresh = 1; fresh < kCells; ++fresh) {
    const int size = order.size();
    const int cut = rng.below(size);
    std::vector<Order::Piece> pieces{{.first = 0, .last = cut}, {.cell = fresh}};
    const int dropped = rng.below(10) == 0 ? 1 : 0;
    if (cut + 1 + dropped < size) pieces.push_back({.first = size - 1, .last = cut + 1 + dropped});
    rng.shuffle(pieces);

    std::vector<Cell> next;
    for (const Order::Piece& piece : pieces) {
      const int direction = piece.first <= piece.last ? 1 : -1;
      for (int rank = piece.first; rank != piece.last + direction; rank += direction) {
        next.push_back(piece.cell == kNoCell ? expected[rank] : piece.cell);
      }
    }
    expected = next;
    order.splice(pieces);
    ASSERT_EQ(order.cells(), expected);
    ASSERT_EQ(order.back(), expected.back());
    const int rank = rng.below(order.size());
    ASSERT_EQ(order.rank(expected[rank]), rank);
  }
}

TEST(StripPath, RewiresIntoAnyOtherWalk) {
  Rng rng(2);
  for (int trial = 0; trial < 100; ++trial) {
    const Input input = naive::random_input(rng.between(1, 7), rng);
    const Floor floor(input);
    Path path(floor);
    for (int round = 0; round < 20; ++round) {
      const naive::Walk walk = naive::random_walk(input, rng);
      ASSERT_TRUE(path.rewire(naive::changes_to(path, naive::sides_of(input, walk))));
      ASSERT_EQ(path.cells(), walk);
      ASSERT_EQ(path.end(), walk.back());
      ASSERT_EQ(path.score(), naive::sum_over(walk, input.points));
    }
  }
}

TEST(StripPath, RefusesToSplitOffALoop) {
  const Input input = single_tiles_from_corner(3, std::vector(9, 1));
  const Floor floor(input);
  const naive::Walk walk{0, 1, 4, 7, 8, 5, 2};
  Path path = naive::path_along(input, floor, walk);
  std::vector<Sides> sides = naive::sides_of(input, {0, 1, 2});
  const std::vector<Sides> loop = naive::sides_of(input, {4, 7, 8, 5, 4});
  std::ranges::transform(sides, loop, sides.begin(), std::bit_or{});

  EXPECT_FALSE(path.rewire(naive::changes_to(path, sides)));
  EXPECT_EQ(path.cells(), walk);
  EXPECT_EQ(path.score(), 7);
}

TEST(StripRecombination, TakesTheGainingPatchAndLeavesTheOther) {
  std::vector points(25, 1);
  points[5] = 50;
  const Input input = single_tiles_from_corner(5, points);
  const Floor floor(input);
  Path path = naive::path_along(input, floor, {0, 1, 2, 3, 8, 9, 4});
  const Path donor = naive::path_along(input, floor, {0, 5, 6, 1, 2, 3, 4});

  take_gains(floor, path, donor, Budget::of_work(1));
  EXPECT_EQ(path.cells(), (naive::Walk{0, 5, 6, 1, 2, 3, 8, 9, 4}));
}

TEST(StripRecombination, AlwaysGivesAValidPathThatIsNoWorse) {
  Rng rng(3);
  int gains = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    const Input input = naive::random_input(rng.between(2, 7), rng);
    const Floor floor(input);
    Path path = naive::path_along(input, floor, naive::random_walk(input, rng));
    const Path donor = naive::path_along(input, floor, naive::random_walk(input, rng));
    const int before = path.score();
    take_gains(floor, path, donor, Budget::of_work(1));
    ASSERT_GE(path.score(), before);
    ASSERT_EQ(path.score(), naive::official_score(input, path));
    gains += int{path.score() > std::max(before, donor.score())};
  }
  EXPECT_GT(gains, 0) << "some children should beat both parents";
}

}  // namespace
}  // namespace ahc::tiles::strip
