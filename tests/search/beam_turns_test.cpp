// Actions that take several turns, and games of fewest turns.
#include <gmock/gmock.h>

#include <map>

#include "kit/toy_game.hpp"
#include "search/beam.hpp"
#include "search/chokudai.hpp"
#include "search/dfs.hpp"
#include "search/mcts.hpp"

namespace ahc::search {
namespace {

// Rides of up to `longest` turns between 40 places. It offers rides that would end too late. Values hardly ever tie.
struct Rides {
  struct Action {
    int turns;
    int to;
    int gain;
    bool operator==(const Action&) const = default;
  };
  std::uint64_t seed;
  int longest;
  int end;
  int turn = 0;
  int place = 0;
  std::int64_t total = 0;

  static int duration(Action ride) { return ride.turns; }
  void for_each_action(auto visit) const {
    Rng rng((seed * 97 + place) * 97 + turn);
    for (int count = rng.between(1, 4); count > 0; --count) {
      const int turns = rng.between(1, longest);
      visit(Action{turns, rng.below(40), turns * rng.below(10'000'000)});
    }
  }
  Rides apply(Action ride) {
    const Rides before = *this;
    turn += ride.turns, place = ride.to, total += ride.gain;
    return before;
  }
  void undo(const Rides& before) { *this = before; }
  std::int64_t score() const { return total; }
  static bool is_answer() { return true; }
  std::uint64_t hash() const { return place; }
  int turns_left() const { return end - turn; }
};

struct OfferedRides : Rides {
  void offer_children(auto& children) const {
    for_each_action([&](Action ride) {
      const auto value = static_cast<double>(total + ride.gain);
      if (value > children.bar(ride.turns)) children.offer(ride, value, ride.to);
    });
  }
};

// Whole states, in a map for each turn.
std::int64_t naive_ride_beam(const Rides& root, int width) {
  std::map<int, std::map<int, Rides>> by_turn{{0, {{0, root}}}};
  std::int64_t best = 0;
  for (const auto& [turn, by_place] : by_turn) {
    std::multimap<std::int64_t, Rides> ranked;
    for (const auto& [place, state] : by_place) ranked.emplace(-state.total, state);
    best = std::max(best, -ranked.begin()->first);
    for (int room = width; const auto& [rank, state] : ranked) {
      for (const Rides::Action ride : kit::actions_of(state)) {
        const Rides child = kit::after(state, ride);
        if (child.turn > root.end) continue;
        Rides& rival = by_turn[child.turn].try_emplace(child.place, child).first->second;
        if (child.total > rival.total) rival = child;
      }
      if (--room == 0) break;
    }
  }
  return best;
}

template <class S>
std::optional<std::int64_t> planned_score(const auto& search, const S& root, std::int64_t work = 1'000'000) {
  Context context{Budget::of_work(work)};
  return kit::checked_score(root, plan(search, root, context));
}

TEST(SeveralTurns, GiveTheScoreOfANaiveBeam) {
  for (int seed = 0; seed < 200; ++seed) {
    const Rides root{static_cast<std::uint64_t>(seed), 1 + seed % 19, 60};
    const Beam beam{.width = 1 + seed % 11, .engine = seed % 2 == 0 ? Engine::kUndo : Engine::kCopy};
    const std::int64_t naive = naive_ride_beam(root, beam.width);
    EXPECT_EQ(planned_score(beam, root), naive) << seed;
    EXPECT_EQ(planned_score(beam, OfferedRides{root}), naive) << seed;
  }
}

TEST(SeveralTurns, FitTheWidthToTheBudget) {
  for (int work = 0; work < 3000; work += 97) {
    const OfferedRides root{{static_cast<std::uint64_t>(work), 9, 200}};
    Context context{Budget::of_work(work)};
    EXPECT_GE(kit::checked_score(root, plan(Beam{}, root, context)), work < 1000 ? 0 : naive_ride_beam(root, 1));
    EXPECT_THAT(context.budget.work_done(),
                testing::AllOf(testing::Ge(work < 1000 ? 0 : 0.9 * work), testing::Le(work)));
  }
}

TEST(SeveralTurns, EndInTimeInEverySearch) {
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    const Rides root{seed, 5, 14};
    const std::int64_t best = naive_ride_beam(root, 40);
    EXPECT_EQ(planned_score(Dfs{.patience = 0}, root), best);
    EXPECT_LE(planned_score(Chokudai{}, root, 2000), best);
    EXPECT_LE(planned_score(Mcts{}, root, 2000), best);
    Context context{Budget::of_work(10'000)};
    Rides state = root;
    for (const auto ride : play(Beam{}, OfferedRides{root}, context, 2).actions) state.apply(ride);
    EXPECT_THAT(state.turn, testing::AllOf(testing::Gt(9), testing::Le(14)));
  }
}

// One of four lanes ends after 20 turns. The others go on for ever.
struct Lanes {
  using Action = int;
  int* applied;
  int turn = 0;
  int lane = 0;

  std::int64_t score() const { return -turn; }
  bool is_answer() const { return lane == 1 && turn == 20; }
  void for_each_action(auto visit) const {
    for (int first = 1; first < 5 && turn == 0; ++first) visit(first);
    if (turn > 0 && !is_answer()) visit(0);
  }
  int apply(int change) { return ++*applied, ++turn, lane += change, change; }
  void undo(int change) { --turn, lane -= change; }
};

struct LanesOfFewestTurns : Lanes {
  static constexpr bool kFirstAnswerWins = true;
};

struct BoundedLanes : Lanes {
  std::int64_t score_bound() const { return score(); }
};

template <class S>
int applied_by(const auto& search) {
  int applied = 0;
  EXPECT_EQ(planned_score(search, S{{&applied}}, 100'000), -20);
  return applied;
}

TEST(FewestTurns, EndWhenNothingCanBeatTheAnswer) {
  for (const int width : {0, 4}) {
    EXPECT_LT(applied_by<LanesOfFewestTurns>(Beam{.width = width}), 3000);
    EXPECT_LT(applied_by<BoundedLanes>(Beam{.width = width}), 3000);
  }
  EXPECT_LT(applied_by<LanesOfFewestTurns>(Dfs{}), 3000);
  EXPECT_LT(applied_by<BoundedLanes>(Chokudai{.width = 4}), 3000);
}

TEST(FewestTurns, CostNoMoreThanTheirWorkIfTheStateSaysNothing) {
  struct Silent : Lanes {};
  EXPECT_LT(applied_by<Silent>(Beam{.width = 4}), 34 * 100'000);
}

}  // namespace
}  // namespace ahc::search
