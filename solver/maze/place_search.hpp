// A* over (place, keys held), where an action is the whole walk to the next new key or to the exit. Each action finds
// its own way through the doors then open, so cycles and repeated keys need no special case.
// Costs a wave for each key and door, and then at worst O(keys * 2^kinds) states.
#pragma once

#include <bit>
#include <cstddef>
#include <optional>
#include <vector>

#include "core/internal/debug_build.hpp"
#include "maze/answer.hpp"
#include "maze/branch_bound.hpp"
#include "maze/key_order.hpp"
#include "maze/place_bound.hpp"
#include "maze/place_graph.hpp"
#include "maze/tracer.hpp"
#include "search/astar.hpp"

namespace ahc::maze {

class PlaceState {
 public:
  using Action = PlaceGraph::Edge;

  PlaceState(const PlaceGraph& graph, const KeyOrder& order)
      : graph_(&graph), order_(&order), held_(graph.maze().settled(0)) {}

  template <class Visit>
  void for_each_action(Visit&& visit) const {
    // A dead end that cannot hold the route's end costs the way in and out whenever it is cleared. So clear it at once.
    const KeySet missing = maze().key_kinds & ~held_;
    const KeySet urgent = maze().ends_at_exit ? missing : order_->not_last(missing);
    const std::vector<int>& steps = graph_->steps_from(place_, held_, urgent);
    for (PlaceId place = 0; place < graph_->size(); ++place) {
      const bool is_worth_it =
          place == PlaceGraph::kExit ? maze().has_enough(held_) : (graph_->gives(place) & ~held_) != 0;
      if (is_worth_it && steps[place] < PlaceGraph::kUnreachable) visit(Action{place, steps[place]});
    }
  }

  static int cost(const Action& walk) { return walk.steps; }

  void apply(const Action& walk) {
    place_ = walk.to;
    held_ = maze().settled(held_ | graph_->gives(place_));
  }

  bool is_answer() const { return maze().ends_at_exit ? place_ == PlaceGraph::kExit : maze().has_enough(held_); }

  std::size_t index() const { return std::size_t{held_} * graph_->size() + place_; }
  std::size_t index_count() const {
    return static_cast<std::size_t>(graph_->size()) << std::bit_width(maze().key_kinds);
  }

  PlaceId place() const { return place_; }
  KeySet held() const { return held_; }

 private:
  const Maze& maze() const { return graph_->maze(); }

  const PlaceGraph* graph_;
  const KeyOrder* order_;
  PlaceId place_ = PlaceGraph::kStart;
  KeySet held_;
};

// Every key that a walker can pick up; nothing if even those do not lead to the goal. No move is ever a mistake in
// a maze, so one greedy game tells.
inline std::optional<KeySet> attainable_keys(PlaceState state) {
  bool can_finish = false;
  for (std::optional<PlaceState::Action> to_key;; to_key.reset()) {
    can_finish = can_finish || state.is_answer();
    state.for_each_action([&](const PlaceState::Action& walk) {
      if (walk.to == PlaceGraph::kExit) {
        can_finish = true;
      } else {
        to_key = walk;
      }
    });
    if (!to_key) return can_finish ? std::optional(state.held()) : std::nullopt;
    state.apply(*to_key);
  }
}

// Which exit a walk ends at, since the graph takes them all for one.
inline Cell nearest_exit(Wave& wave, Cell from, KeySet held, search::Limits& limits) {
  const CellSet exits = wave.blocks().set_of(wave.maze().exits);
  Cell found = kNoCell;
  wave.restart(held);
  wave.add_source(from);
  while (found == kNoCell) {
    precondition(!wave.is_spent(), "an exit is within reach");
    limits.spend();
    wave.advance([&](Block block, Bits cells) {
      wave.blocks().for_each_cell(block, cells & exits[block], [&](Cell exit) { found = exit; });
      return cells;
    });
  }
  return found;
}

inline std::vector<Cell> trace_walks(const PlaceGraph& graph, PlaceState state,
                                     const std::vector<PlaceState::Action>& walks, Wave& wave, search::Limits& limits) {
  std::vector<Arrival> arrivals{{0, graph.maze().start, 0}};
  for (const PlaceState::Action& walk : walks) {
    const Arrival last = arrivals.back();
    const Cell cell =
        walk.to == PlaceGraph::kExit ? nearest_exit(wave, last.cell, state.held(), limits) : graph.cell(walk.to);
    arrivals.push_back({last.time + walk.steps, cell, state.held()});
    state.apply(walk);
  }
  Tracer tracer(wave, arrivals.back());
  for (std::size_t leg = walks.size(); leg > 0; --leg) tracer.trace_leg({&arrivals[leg - 1], 1}, limits);
  return tracer.cells();
}

inline std::optional<Route> place_search(const Maze& maze, const search::Limits& all_limits, Detail detail) {
  search::Limits limits = all_limits.beside(Wave::bytes_for(maze));
  Wave wave(maze);
  const PlaceGraph graph(wave, limits);
  const KeyOrder order(graph);
  const PlaceState start(graph, order);
  const std::optional<KeySet> attainable = attainable_keys(start);
  if (!attainable) return std::nullopt;

  PlaceBound in_core(graph, *attainable);
  const BranchBound in_dead_ends(graph, order);
  const auto steps_left = [&](const PlaceState& state) {
    return in_core(state.place(), state.held()) + in_dead_ends(state.place(), state.held());
  };
  const auto path = search::astar(start, steps_left, limits.beside(graph.bytes())).value();
  return Route{path.cost,
               detail == Detail::kCells ? trace_walks(graph, start, path.actions, wave, limits) : std::vector<Cell>()};
}

}  // namespace ahc::maze
