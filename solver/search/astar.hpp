// A*: the cheapest path to an answer, guided by a lower bound on the cost still to pay.
// O(actions log actions) over the states that the bound cannot rule out. A unit of work is one state expanded.
#pragma once

#include <concepts>
#include <limits>
#include <optional>
#include <queue>
#include <tuple>
#include <utility>

#include "search/exact.hpp"

namespace ahc::search {

// A bound's word for a state from which no answer can be reached.
inline constexpr int kHopeless = std::numeric_limits<int>::max();

// `bound(state)` must never exceed the cost from there to an answer. It need not be consistent: a state reached again
// more cheaply is expanded again. Nothing if no answer can be reached. Throws LimitError rather than guess.
template <ExactState S, std::invocable<const S&> Bound>
std::optional<CheapestPath<ActionOf<S>>> astar(const S& start, Bound&& bound, Limits limits) {
  using Action = ActionOf<S>;
  using Id = typename Ancestry<Action>::Id;
  struct Node {
    S state;
    int cost;
    int estimate;
    Id id;

    // The queue's top is the least estimate and, among equals, the nearest to an answer.
    bool operator<(const Node& other) const {
      return std::tie(other.estimate, cost, id) < std::tie(estimate, other.cost, other.id);
    }
  };

  CostTable costs(start.index_count(), limits.memory());
  Ancestry<Action> ancestry;
  std::priority_queue<Node> queue;
  costs.improve(start.index(), 0);
  if (const int left = bound(start); left != kHopeless) queue.push({start, 0, left, ancestry.kRoot});
  while (!queue.empty()) {
    const Node node = queue.top();
    queue.pop();
    if (!costs.is_least(node.state.index(), node.cost)) continue;
    if (node.state.is_answer()) return CheapestPath<Action>{node.cost, ancestry.path_to(node.id)};
    limits.spend();
    // A queue that doubles holds its old array and the new one.
    limits.check_memory(costs.bytes() + ancestry.bytes() + 3 * queue.size() * sizeof(Node));
    node.state.for_each_action([&](const Action& action) {
      const int cost = node.cost + node.state.cost(action);
      S next = node.state;
      next.apply(action);
      if (!costs.improve(next.index(), cost)) return;
      const int left = bound(std::as_const(next));
      if (left != kHopeless) queue.push({std::move(next), cost, cost + left, ancestry.add(node.id, action)});
    });
  }
  return std::nullopt;
}

}  // namespace ahc::search
