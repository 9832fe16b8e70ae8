#include "search/beam.hpp"

#include <map>
#include <set>

#include "kit/toy_game.hpp"

namespace ahc::search {
namespace {

// Whole states in a sorted list.
std::optional<std::int64_t> naive_beam(const kit::FullToy& root, int width, int cap) {
  std::optional<std::int64_t> best = kit::best_score(root, 0);
  for (std::vector beam{root}; !beam.empty();) {
    std::vector<kit::FullToy> children;
    for (const auto& state : beam) {
      for (const auto& action : kit::actions_of(state)) children.push_back(kit::after(state, action));
    }
    std::multimap<std::int64_t, std::size_t> ranked;
    for (std::size_t index = 0; index < children.size(); ++index) ranked.emplace(-children[index].score(), index);
    std::set<std::size_t> chosen;
    std::set<std::uint64_t> hashes;
    std::map<std::uint64_t, int> by_key;
    for (const auto& [rank, index] : ranked) {
      const kit::FullToy& child = children[index];
      best = std::max(best, kit::best_score(child, 0));
      if (std::ssize(chosen) == width || by_key[child.key()] == cap || !hashes.insert(child.hash()).second) continue;
      ++by_key[child.key()];
      chosen.insert(index);
    }
    beam.clear();
    for (const std::size_t index : chosen) beam.push_back(children[index]);
  }
  return best;
}

TEST(Beam, EnginesAgreeWithEachOtherAndWithANaiveBeam) {
  for (int seed = 0; seed < 300; ++seed) {
    const kit::ToyGame game(seed, 100);
    const kit::FullToy root(game);
    const auto plan_with = [&](Engine engine) {
      Context context{Budget::of_work(1'000'000)};
      return plan(Beam{.width = 1 + seed % 11, .cap = 1 + seed % 4, .engine = engine}, root, context);
    };
    const auto undone = plan_with(Engine::kUndo);
    EXPECT_TRUE(undone == plan_with(Engine::kCopy)) << seed;
    if (const auto naive = naive_beam(root, 1 + seed % 11, 1 + seed % 4)) {
      EXPECT_EQ(kit::checked_score(root, undone), naive) << seed;
    }
  }
}

// Two actions a turn for `turns` turns, and no two lines alike. It does not say how long it lasts.
struct CoinTosses {
  using Action = int;
  int turns;
  std::uint64_t history = 1;

  void for_each_action(auto visit) const {
    for (int side = 0; side < 2 && turns > 0; ++side) visit(side);
  }
  void apply(int side) {
    history = mix_bits(history + side);
    --turns;
  }
  std::int64_t score() const { return static_cast<std::int64_t>(history % 1000); }
  bool is_answer() const { return turns == 0; }
};

TEST(Beam, FitsItsWidthToTheBudget) {
  constexpr int kWork = 50'000;
  for (const std::optional<int> turns : {std::optional(100), std::optional<int>()}) {
    Context context{Budget::of_work(kWork)};
    EXPECT_TRUE(plan(Beam{}, CoinTosses{100}, context, {}, {.turns = turns}).is_answer);
    EXPECT_LE(context.budget.work_done(), kWork);
    EXPECT_GT(context.budget.work_done(), turns ? 0.95 * kWork : 0.5 * kWork);
  }
}

TEST(Beam, UsesWhatIsLeftWhenAGameEndsEarly) {
  constexpr int kWork = 200'000;
  for (const int turns_left : {110, 135, 190, 1000}) {
    Context context{Budget::of_work(kWork)};
    const CoinTosses root{100};
    EXPECT_TRUE(kit::checked_score(root, plan(Beam{}, root, context, {}, {.turns = turns_left})));
    EXPECT_GT(context.budget.work_done(), 0.97 * kWork) << turns_left;
  }
}

TEST(PassPlanner, TriesAgainBeforeItBelievesThatAGameIsShort) {
  PassPlanner planner(1000, false, true);
  ASSERT_TRUE(planner.plan_next({0, 300, true}, 30, 70));
  EXPECT_EQ(std::pair(planner.plan().start, planner.plan().expected_end), std::pair(150, 1000));
  ASSERT_TRUE(planner.plan_next({150, 290, true}, 10, 60));
  EXPECT_EQ(std::pair(planner.plan().start, planner.plan().expected_end), std::pair(0, 300));
}

// An engine whose state is the line itself.
struct LineEngine {
  std::vector<int> line;

  void enter(int action) { line.push_back(action); }
  void leave() { line.pop_back(); }
};

// It keeps the tree alive and about a dozen leaves wide, until it has 2,000 lines.
int child_count(Rng& rng, std::size_t leaves, std::size_t lines, bool is_first) {
  return lines < 2000 ? rng.below(leaves < 12 ? 4 : 2) + is_first : 0;
}

void expect_line_handed_over(auto& tree, const int* last, std::vector<int> expected, std::vector<int>& handed) {
  tree.hand_over_line(last, [&](std::span<const int> line, int unchanged) {
    handed.resize(unchanged);
    handed.insert(handed.end(), line.begin() + unchanged, line.end());
  });
  if (last != nullptr) expected.push_back(*last);
  EXPECT_EQ(handed, expected);
}

template <class Tree>
void expect_lines_of_leaves(Tree tree, Rng& rng, int longest) {
  LineEngine engine{{-1, -2}};
  std::vector<int> handed = engine.line;
  std::vector<std::vector<int>> lines{engine.line};  // by the last action
  std::vector<int> leaves{0};
  std::map<int, std::vector<Candidate<int>>> waiting;
  while (true) {
    const int turn = waiting.empty() ? 0 : waiting.begin()->first - 1;
    std::size_t visited = 0;
    const bool stops_early = rng.chance(0.1);
    tree.walk(engine, [&](int leaf) {
      EXPECT_EQ(engine.line, lines[leaves[leaf]]);
      for (int count = child_count(rng, leaves.size(), lines.size(), visited == 0); count > 0; --count) {
        const auto action = static_cast<int>(lines.size());
        lines.emplace_back(engine.line).push_back(action);
        waiting[turn + rng.between(1, longest)].push_back({0, {}, tree.node_of(leaf), action});
        if (rng.chance(0.1)) expect_line_handed_over(tree, rng.chance(0.5) ? &action : nullptr, engine.line, handed);
      }
      return ++visited < 3 || !stops_early;
    });
    EXPECT_TRUE(stops_early || visited == leaves.size());
    if (waiting.empty()) return;
    const std::vector<Candidate<int>> children = waiting.extract(waiting.begin()).mapped();
    tree.grow(children, [&](auto visit) {
      for (auto& [arrival, later] : waiting) std::ranges::for_each(later, visit);
    });
    leaves.clear();
    for (const Candidate<int>& child : children) leaves.push_back(child.action);
  }
}

TEST(LiveTree, WalksToEachLeafAndHandsOverItsLine) {
  Rng rng;
  for (int round = 0; round < 10; ++round) {
    expect_lines_of_leaves(LiveTree<int>({-1, -2}), rng, 1);
    expect_lines_of_leaves(NodeTree<int>({-1, -2}), rng, 1 + round);
  }
}

TEST(Ranking, IsAStableSortFromTheHighestValue) {
  Rng rng;
  Ranking ranking;
  for (int round = 0; round < 200; ++round) {
    std::vector<Candidate<int>> candidates;
    std::multimap<double, int> expected;
    for (int index = 0; index < round; ++index) {
      const double value = round % 2 == 0 ? rng.between(-20, 20) : (rng.unit() - 0.3) * 1e6;
      candidates.push_back({value, {}, 0, 0});
      expected.emplace(-value, index);
    }
    const auto index_of = [](const auto& entry) { return entry.second; };
    EXPECT_TRUE(std::ranges::equal(ranking.of(candidates), expected, {}, &Ranking::Entry::index, index_of)) << round;
  }
}

TEST(Tally, CountsLikeAMap) {
  Rng rng;
  Tally tally;
  for (int round = 1; round < 50; ++round) {
    tally.clear();
    std::map<std::uint64_t, int> expected;
    for (int step = 0; step < 20 * round; ++step) {
      const std::uint64_t key = static_cast<std::uint64_t>(rng.below(10 * round)) << round;
      ASSERT_EQ(tally[key]++, expected[key]++);
    }
  }
}

}  // namespace
}  // namespace ahc::search
