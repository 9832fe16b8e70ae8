#include "search/exact.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <vector>

#include "core/random.hpp"
#include "search/astar.hpp"
#include "search/bfs.hpp"

namespace ahc::search {
namespace {

struct Arc {
  int to;
  int cost;
};

struct Digraph {
  std::vector<std::vector<Arc>> arcs;
  std::vector<bool> is_goal;
  std::size_t index_spacing = 1;  // a wide one makes the searches use their hash table
};

struct DigraphState {
  using Action = Arc;

  const Digraph* graph;
  int node = 0;

  template <class Visit>
  void for_each_action(Visit visit) const {
    std::ranges::for_each(graph->arcs[node], visit);
  }
  static int cost(Arc arc) { return arc.cost; }
  void apply(Arc arc) { node = arc.to; }
  bool is_answer() const { return graph->is_goal[node]; }
  std::size_t index() const { return node * graph->index_spacing; }
  std::size_t index_count() const { return graph->arcs.size() * graph->index_spacing; }
};

constexpr std::size_t kSparseIndices = std::size_t{1} << 40;

Digraph random_digraph(Rng& rng, int dearest) {
  const int nodes = rng.between(1, 9);
  Digraph graph{std::vector<std::vector<Arc>>(nodes), std::vector<bool>(nodes), rng.chance(0.5) ? 1 : kSparseIndices};
  for (int left = rng.between(0, 3 * nodes); left > 0; --left) {
    graph.arcs[rng.below(nodes)].push_back({rng.below(nodes), rng.between(0, dearest)});
  }
  for (int left = rng.between(0, 2); left > 0; --left) graph.is_goal[rng.below(nodes)] = true;
  return graph;
}

Digraph chain_of(int arcs, std::size_t index_spacing) {
  Digraph graph{std::vector<std::vector<Arc>>(arcs + 1), std::vector<bool>(arcs + 1), index_spacing};
  for (int node = 0; node < arcs; ++node) graph.arcs[node] = {{node / 2, 0}, {node + 1, 1}};
  graph.is_goal.back() = true;
  return graph;
}

// Tries every path that repeats no node.
int cheapest_by_exhaustion(const Digraph& graph, int node, unsigned visited = 0) {
  if (graph.is_goal[node]) return 0;
  int cheapest = kHopeless;
  for (const Arc arc : graph.arcs[node]) {
    if ((visited >> arc.to & 1) != 0) continue;
    const int rest = cheapest_by_exhaustion(graph, arc.to, visited | 1U << arc.to);
    if (rest != kHopeless) cheapest = std::min(cheapest, arc.cost + rest);
  }
  return cheapest;
}

void expect_cheapest(const Digraph& graph, const std::optional<CheapestPath<Arc>>& path) {
  ASSERT_EQ(path ? path->cost : kHopeless, cheapest_by_exhaustion(graph, 0));
  if (!path) return;
  int node = 0;
  int paid = 0;
  for (const Arc taken : path->actions) {
    EXPECT_TRUE(
        std::ranges::any_of(graph.arcs[node], [&](Arc arc) { return arc.to == taken.to && arc.cost == taken.cost; }));
    node = taken.to;
    paid += taken.cost;
  }
  EXPECT_TRUE(graph.is_goal[node]);
  EXPECT_EQ(paid, path->cost);
}

TEST(Bfs, EqualsExhaustiveSearch) {
  Rng rng(0);
  for (int i = 0; i < 3000; ++i) {
    const Digraph graph = random_digraph(rng, 1);
    Budget budget = Budget::of_work(std::ssize(graph.arcs));
    expect_cheapest(graph, bfs(DigraphState{&graph}, Limits(budget)));
  }
}

TEST(AStar, EqualsExhaustiveSearchUnderAnyLowerBound) {
  Rng rng(0);
  for (int i = 0; i < 3000; ++i) {
    const Digraph graph = random_digraph(rng, 20);
    std::vector<int> bounds;
    for (int node = 0; node < std::ssize(graph.arcs); ++node) {
      const int truth = cheapest_by_exhaustion(graph, node);
      bounds.push_back(rng.chance(0.5) ? truth : rng.between(0, std::min(truth, 100)));
    }
    Budget budget = Budget::of_work(1000);
    const auto bound = [&](const DigraphState& state) { return bounds[state.node]; };
    expect_cheapest(graph, astar(DigraphState{&graph}, bound, Limits(budget)));
  }
}

TEST(AStar, ExpandsOnlyThePathUnderAPerfectBound) {
  const Digraph graph{{{{1, 1}, {2, 2}}, {{3, 5}}, {{3, 1}}, {}}, {false, false, false, true}};
  Budget budget = Budget::of_work(100);
  const auto bound = [&](const DigraphState& state) { return cheapest_by_exhaustion(graph, state.node); };
  expect_cheapest(graph, astar(DigraphState{&graph}, bound, Limits(budget)));
  EXPECT_EQ(budget.work_done(), 2);
}

class ExactSearch : public testing::TestWithParam<std::string> {
 protected:
  static auto run(const Digraph& graph, Budget budget, std::size_t memory = Limits::kDefaultMemory) {
    const DigraphState start{&graph};
    const auto no_bound = [](const DigraphState& /*state*/) { return 0; };
    return GetParam() == "bfs" ? bfs(start, Limits(budget, memory)) : astar(start, no_bound, Limits(budget, memory));
  }
};

TEST_P(ExactSearch, HandlesAStartWithNoAction) {
  EXPECT_FALSE(run({{{}}, {false}}, Budget::of_work(1)));
  EXPECT_THAT(run({{{}}, {true}}, Budget::of_work(1)).value().actions, testing::IsEmpty());
}

TEST_P(ExactSearch, AnswersOnAZeroBudgetOnlyIfTheStartIsTheGoal) {
  EXPECT_EQ(run(chain_of(0, 1), Budget::of_work(0)).value().cost, 0);
  EXPECT_THROW(run(chain_of(1, 1), Budget::of_work(0)), LimitError);
  EXPECT_THROW(run(chain_of(1, 1), Budget::of_seconds(0)), LimitError);
}

TEST_P(ExactSearch, SpendsOneUnitForEachStateExpanded) {
  EXPECT_EQ(run(chain_of(5000, kSparseIndices), Budget::of_work(5000)).value().cost, 5000);
  EXPECT_THROW(run(chain_of(5000, kSparseIndices), Budget::of_work(4999)), LimitError);
}

TEST_P(ExactSearch, StopsAtItsMemoryLimit) {
  EXPECT_THAT([] { run(chain_of(5000, 1), Budget::of_work(5000), 50'000); },
              testing::ThrowsMessage<LimitError>(testing::HasSubstr("memory limit")));
}

INSTANTIATE_TEST_SUITE_P(Both, ExactSearch, testing::Values("bfs", "astar"),
                         [](const auto& name) { return name.param; });

}  // namespace
}  // namespace ahc::search
