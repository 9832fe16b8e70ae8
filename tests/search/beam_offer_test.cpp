#include <gmock/gmock.h>

#include <map>
#include <set>

#include "kit/toy_game.hpp"
#include "search/beam.hpp"

namespace ahc::search {
namespace {

enum class Offers : std::uint8_t { kValue, kHash, kKey };

// Twelve turns with up to 40 children each, many equal values, and many ways to one place.
struct Hops {
  using Action = int;
  std::uint64_t seed;
  int place = 0;
  int turn = 0;
  int total = 0;
  int* applied = nullptr;

  int random(int action, int below) const { return Rng(((seed * 97 + place) * 97 + turn) * 97 + action).below(below); }
  void for_each_action(auto visit) const {
    for (int action = 0; turn < 12 && action <= random(-1, 40); ++action) visit(action);
  }
  Hops apply(int action) {
    const Hops before = *this;
    total += random(action, 30);
    place = random(action + 40, 90);
    ++turn;
    if (applied != nullptr) ++*applied;
    return before;
  }
  std::int64_t score() const { return total; }
  bool is_answer() const { return turn == 12; }
  int turns_left() const { return 12 - turn; }
};

struct UndoableHops : Hops {
  void undo(const Hops& before) { static_cast<Hops&>(*this) = before; }
};

struct HashedHops : UndoableHops {
  std::uint64_t hash() const { return place; }
};

struct KeyedHops : HashedHops {
  std::uint64_t key() const { return place % 7; }
};

struct OfferingHops : UndoableHops {
  Offers offers;

  void offer_children(auto& children) const {
    for_each_action([&](int action) {
      const int value = total + random(action, 30);
      if (value <= children.bar()) return;
      const int to = random(action + 40, 90);
      if (offers == Offers::kValue) children.offer(action, value);
      if (offers == Offers::kHash) children.offer(action, value, to);
      if (offers == Offers::kKey) children.offer(action, value, to, to % 7);
    });
  }
};

template <class S>
Plan<int> plan_within(std::int64_t work, const Beam& beam, const S& root) {
  Context context{Budget::of_work(work)};
  return plan(beam, root, context);
}

TEST(OfferedChildren, GiveThePlanOfAppliedOnes) {
  for (int seed = 0; seed < 120; ++seed) {
    const UndoableHops root{{static_cast<std::uint64_t>(seed)}};
    const Beam beam{.width = seed % 13, .cap = seed % 4, .engine = seed % 2 == 0 ? Engine::kUndo : Engine::kCopy};
    const std::int64_t work = 200 + 3 * seed;
    EXPECT_EQ(plan_within(work, beam, OfferingHops{root, Offers::kValue}), plan_within(work, beam, root)) << seed;
    EXPECT_EQ(plan_within(work, beam, OfferingHops{root, Offers::kHash}), plan_within(work, beam, HashedHops{root}));
    EXPECT_EQ(plan_within(work, beam, OfferingHops{root, Offers::kKey}), plan_within(work, beam, KeyedHops{{root}}));
  }
}

TEST(OfferedChildren, AreAppliedOnlyIfKept) {
  int applied = 0;
  plan_within(1000, Beam{.width = 5, .engine = Engine::kCopy}, OfferingHops{{{.seed = 1, .applied = &applied}}, {}});
  EXPECT_LE(applied, 5 * 12);
}

TEST(OfferedChildren, GiveAnAnswerOnAnyBudgetAndTurnByTurn) {
  for (int work = 0; work < 60; ++work) {
    const OfferingHops root{{{static_cast<std::uint64_t>(work)}}, Offers::kHash};
    EXPECT_TRUE(kit::checked_score(root, plan_within(work, Beam{.width = work % 9}, root))) << work;
    const auto play_ahead = [&](const auto& state) {
      Context context{Budget::of_work(1'000'000)};
      return play(Beam{.width = 4}, state, context, 1 + work % 4);
    };
    EXPECT_EQ(play_ahead(root), play_ahead(HashedHops{static_cast<const UndoableHops&>(root)})) << work;
  }
}

TEST(Shortlist, KeepsWhatANaiveSelectionDoesInBoundedMemory) {
  Rng rng;
  for (int round = 0; round < 300; ++round) {
    const int width = rng.between(1, 60);
    const bool merges = round % 2 == 0;
    Shortlist<int> shortlist;
    shortlist.set_rules({.width = width});
    std::multimap<double, std::pair<int, int>> ranked;
    for (int child = 0, count = rng.between(1, 2000); child < count; ++child) {
      const double value = round % 3 == 0 ? rng.between(-5, 5) : (rng.unit() - 0.5) * 1e12;
      const int hash = merges ? rng.below(100) : child;
      const Candidate<int> candidate{value, {static_cast<std::uint64_t>(hash)}, 0, child};
      merges ? shortlist.add_unless_beaten<true, false>(candidate)
             : shortlist.add_unless_beaten<false, false>(candidate);
      ranked.emplace(-value, std::pair(child, hash));
      ASSERT_LE(shortlist.size(), 4 * width);
    }
    std::set<int> expected;
    std::set<int> hashes;
    for (const auto& [rank, child] : ranked) {
      if (std::ssize(expected) < width && hashes.insert(child.second).second) expected.insert(child.first);
    }
    EXPECT_TRUE(std::ranges::equal(shortlist.narrow(width, 0), expected, {}, &Candidate<int>::action)) << round;
  }
}

// Its last level costs a hundred times the others.
struct CostlyEnd : Hops {
  std::vector<int>* expanded;

  int expansion_cost(int moves) const { return turn + moves == 11 ? 100 : 1; }
  void offer_children(auto& children) const {
    ++expanded->at(turn);
    for_each_action([&](int action) { children.offer(action, total + random(action, 30)); });
  }
};

TEST(FittedWidth, SavesForACostlyLevelThatTheStateAnnounces) {
  std::vector<int> expanded(12);
  Context context{Budget::of_work(20'000)};
  EXPECT_TRUE(plan(Beam{}, CostlyEnd{{1}, &expanded}, context).is_answer);
  EXPECT_NEAR(expanded[11], expanded[5], 2);
  EXPECT_THAT(context.budget.work_done(), testing::AllOf(testing::Gt(17'000), testing::Le(20'000)));
}

TEST(FittedWidth, KeepsItsReserveUntilTheEnd) {
  Budget budget = Budget::of_work(100'000);
  Meter meter(budget);
  WidthFitter fitter(meter, 0.1);
  for (int levels_left = 49, width = 1; levels_left > 0; --levels_left) {
    meter.spend(width);
    width = fitter.next_width(meter, width, {static_cast<double>(levels_left)}, width);
  }
  EXPECT_GT(fitter.allowance(meter, {1}), 8000);
  EXPECT_LT(meter.left(), 15'000);
}

TEST(LevelPacer, AdmitsTheBestLeafAfterItsAllowance) {
  const std::vector<double> values{0, 1, 5, 5, 2};
  Budget budget = Budget::of_work(1000);
  Meter meter(budget);
  LevelPacer pacer(meter, 10, values);
  for (int leaf = 0; leaf < std::ssize(values); ++leaf) {
    ASSERT_EQ(pacer.admits(leaf), leaf == 0 || leaf == 2) << leaf;
    meter.spend(20);
  }
}

TEST(LevelPacer, DropsNoLeafForOneStall) {
  const std::vector<double> values(100);
  Budget budget = Budget::of_work(1'000'000);
  Meter meter(budget);
  LevelPacer pacer(meter, 200, values);
  for (int leaf = 0; leaf < std::ssize(values); ++leaf) {
    ASSERT_TRUE(pacer.admits(leaf)) << leaf;
    meter.spend(leaf == 10 ? 5000 : 1);
  }
}

TEST(LevelPacer, PassesOverTheWorstLeavesOfASlowLevel) {
  Rng rng;
  std::vector<double> values(1000);
  for (double& value : values) value = rng.unit();
  for (const int cost : {1, 10}) {
    Budget budget = Budget::of_work(1'000'000);
    Meter meter(budget);
    LevelPacer pacer(meter, 1000, values);
    for (int leaf = 0; leaf < std::ssize(values); ++leaf) {
      const bool is_admitted = pacer.admits(leaf);
      EXPECT_TRUE(is_admitted || (cost > 1 && values[leaf] < 0.95)) << leaf;
      if (is_admitted) meter.spend(cost);
    }
    EXPECT_NEAR(meter.used(), 990, 20);
  }
}

}  // namespace
}  // namespace ahc::search
