#include "tiles/strip/frontier.hpp"

#include <gtest/gtest.h>

#include <vector>

#include "tiles/strip/arcs.hpp"

namespace ahc::tiles::strip {
namespace {

TEST(StripFrontier, FollowsPiecesUntilOneCloses) {
  Frontier frontier;
  EXPECT_FALSE(frontier.join(0, 1));
  EXPECT_FALSE(frontier.join(2, 3));
  EXPECT_FALSE(frontier.join(3, 5));  // the end in slot 3 moves on to 5
  EXPECT_EQ(frontier.mate(2), 5);
  EXPECT_EQ(frontier.mate(3), 3);
  EXPECT_FALSE(frontier.join(1, 2));
  EXPECT_EQ(frontier.mate(0), 5);
  EXPECT_FALSE(frontier.join(kIdleSlot, kIdleSlot));
  EXPECT_TRUE(frontier.join(5, 0));
  EXPECT_EQ(frontier, Frontier());
}

TEST(StripFrontier, TellsPairingsApartButNotHistories) {
  Frontier nested;
  nested.join(0, 3);
  nested.join(1, 2);
  Frontier nested_by_a_detour;
  nested_by_a_detour.join(1, 2);
  nested_by_a_detour.join(0, 9);
  nested_by_a_detour.join(9, 3);
  Frontier side_by_side;
  side_by_side.join(0, 1);
  side_by_side.join(2, 3);

  EXPECT_EQ(nested, nested_by_a_detour);
  EXPECT_EQ(nested.hash(7), nested_by_a_detour.hash(7));
  EXPECT_NE(nested, side_by_side);
  EXPECT_NE(nested.hash(7), side_by_side.hash(7));
}

TEST(StripArcs, PairEachExitWithTheNextEntryAndReuseSlots) {
  // Along the path: in 0, out 1, in 2, out 3, in 4, out 5; and from there round to 0.
  std::vector<Terminal> terminals{{0, 0}, {1, 1}, {2, 2}, {4, 3}, {3, 4}, {5, 5}};
  ASSERT_TRUE(Arcs().assign_slots(terminals, 10));
  std::vector<int> slots(terminals.size());
  std::ranges::transform(terminals, slots.begin(), &Terminal::slot);
  EXPECT_EQ(slots, (std::vector{10, 11, 11, 11, 11, 10}));
}

TEST(StripArcs, FailWhenTooManyAreOpenAtOnce) {
  std::vector<Terminal> three_open{{1, 0}, {3, 1}, {5, 2}, {0, 3}, {2, 4}, {4, 5}};
  EXPECT_TRUE(Arcs().assign_slots(three_open, kSideSlot - 3));
  EXPECT_FALSE(Arcs().assign_slots(three_open, kSideSlot - 2));
}

}  // namespace
}  // namespace ahc::tiles::strip
