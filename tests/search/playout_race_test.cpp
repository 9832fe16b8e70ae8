#include "search/playout_race.hpp"

#include <gtest/gtest.h>

#include <vector>

namespace ahc::search {
namespace {

double luck(Rng& rng) { return 1e9 * rng.unit(); }

TEST(PlayoutRace, ChoosesTheHighestMeanOfSharedFutures) {
  for (std::uint64_t seed = 0; seed < 50; ++seed) {
    Context context{Budget::of_work(600), Rng(seed)};
    const int moves = 1 + static_cast<int>(seed % 6);
    std::vector<double> totals(moves);
    const auto play_out = [&](int move, std::uint64_t future) {
      const int score = Rng(future + move).below(100);
      totals[move] += score;
      return score;
    };
    const int best = best_move({.confidence = 1e9}, moves, context, [](Rng& rng) { return rng.bits(); }, play_out);
    EXPECT_EQ(best, std::ranges::max_element(totals) - totals.begin()) << seed;
  }
}

TEST(PlayoutRace, DropsAHopelessMoveHoweverLargeTheCommonLuck) {
  Context context{Budget::of_work(10'000)};
  std::vector<int> playouts(3);
  const auto play_out = [&](int move, double future) {
    ++playouts[move];
    return future + (move == 0 ? context.rng.unit() - 5 : 0);
  };
  EXPECT_NE(best_move({.share = 0.5}, 3, context, luck, play_out), 0);
  EXPECT_EQ(playouts, (std::vector{16, 2492, 2492}));
}

TEST(PlayoutRace, StopsWhenOneMoveIsLeftAndTriesEachOnNoBudget) {
  for (const int work : {0, 10'000}) {
    Context context{Budget::of_work(work)};
    EXPECT_EQ(best_move({}, 4, context, luck, [](int move, double future) { return future + (move == 2); }), 2);
    EXPECT_EQ(context.budget.work_done(), work == 0 ? 4 : 4 * 16);
  }
}

}  // namespace
}  // namespace ahc::search
