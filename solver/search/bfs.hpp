// 0-1 breadth-first search: the cheapest path to an answer when every action costs 0 or 1.
// O(states + actions). A unit of work is one state expanded.
#pragma once

#include <cassert>
#include <deque>
#include <optional>
#include <utility>

#include "search/exact.hpp"

namespace ahc::search {

// Nothing if no answer can be reached. Throws LimitError rather than guess.
template <ExactState S>
std::optional<CheapestPath<ActionOf<S>>> bfs(const S& start, Limits limits) {
  using Action = ActionOf<S>;
  struct Node {
    S state;
    int cost;
    typename Ancestry<Action>::Id id;
  };

  CostTable costs(start.index_count(), limits.memory());
  Ancestry<Action> ancestry;
  std::deque<Node> queue{{start, 0, ancestry.kRoot}};
  costs.improve(start.index(), 0);
  while (!queue.empty()) {
    const Node node = std::move(queue.front());
    queue.pop_front();
    if (!costs.is_least(node.state.index(), node.cost)) continue;
    if (node.state.is_answer()) return CheapestPath<Action>{node.cost, ancestry.path_to(node.id)};
    limits.spend();
    limits.check_memory(costs.bytes() + ancestry.bytes() + queue.size() * sizeof(Node));
    node.state.for_each_action([&](const Action& action) {
      const int price = node.state.cost(action);
      assert(price == 0 || price == 1);  // also on the judge: any other would give a wrong answer
      S next = node.state;
      next.apply(action);
      if (!costs.improve(next.index(), node.cost + price)) return;
      Node child{std::move(next), node.cost + price, ancestry.add(node.id, action)};
      if (price == 0) {
        queue.push_front(std::move(child));
      } else {
        queue.push_back(std::move(child));
      }
    });
  }
  return std::nullopt;
}

}  // namespace ahc::search
