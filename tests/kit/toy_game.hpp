// Tiny random games for the searches' tests, and the exhaustive search that they are held to.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/random.hpp"
#include "kit/state_laws.hpp"
#include "search/task.hpp"

namespace ahc::kit {

// A graph without cycles, with dead ends, losses, lines of unequal length, and many ways to one node.
struct ToyGame {
  struct Edge {
    int to;
    int gain;
  };
  struct Node {
    std::vector<Edge> edges;
    bool is_answer = false;
  };

  std::vector<Node> nodes;

  explicit ToyGame(std::uint64_t seed, int size = 12) : nodes(size) {
    Rng rng(seed);
    for (int from = 0; from < size; ++from) {
      nodes[from].is_answer = rng.chance(0.4);
      for (int count = rng.between(from < size / 2, 3); count > 0; --count) {
        const int to = from + rng.between(1, 4);
        if (to < size) nodes[from].edges.push_back({to, rng.between(-30, 70)});
      }
    }
  }
};

// Has only what every search needs. Its Action has no default constructor.
class PlainToy {
 public:
  struct Action {
    explicit Action(int index) : index(index) {}
    int index;
    bool operator==(const Action&) const = default;
  };

  explicit PlainToy(const ToyGame& game) : game_(&game) {}

  void for_each_action(auto visit) const {
    for (int index = 0; index < std::ssize(game_->nodes[node_].edges); ++index) visit(Action(index));
  }

  void apply(Action action) {
    const ToyGame::Edge edge = game_->nodes[node_].edges.at(action.index);
    node_ = edge.to;
    score_ += edge.gain;
  }

  std::int64_t score() const { return score_; }
  bool is_answer() const { return game_->nodes[node_].is_answer; }

 protected:
  const ToyGame* game_;
  int node_ = 0;
  int score_ = 0;
};

// Has every optional part too.
class FullToy : public PlainToy {
 public:
  using PlainToy::PlainToy;

  PlainToy apply(Action action) {
    const PlainToy before = *this;
    PlainToy::apply(action);
    return before;
  }

  void undo(const PlainToy& before) { static_cast<PlainToy&>(*this) = before; }
  std::uint64_t hash() const { return node_; }
  std::uint64_t key() const { return node_ % 3; }
  int turns_left() const { return static_cast<int>(game_->nodes.size()) - node_; }
};

template <search::State S>
S after(S state, search::ActionOf<S> action) {
  state.apply(action);
  return state;
}

// The best score of any answer within `turns` moves.
template <search::State S>
std::optional<std::int64_t> best_score(const S& state, int turns) {
  std::optional<std::int64_t> best;
  if (state.is_answer()) best = state.score();
  if (turns == 0) return best;
  for (const auto& action : actions_of(state)) best = std::max(best, best_score(after(state, action), turns - 1));
  return best;
}

// Replays a plan, checks that it is legal and says the truth, and returns its score if it is an answer.
template <search::State S>
std::optional<std::int64_t> checked_score(S state, const search::Plan<search::ActionOf<S>>& plan) {
  for (const auto& action : plan.actions) {
    const auto legal = actions_of(state);
    if (std::find(legal.begin(), legal.end(), action) == legal.end()) {
      ADD_FAILURE() << "the plan has an illegal action";
      return std::nullopt;
    }
    state.apply(action);
  }
  EXPECT_EQ(plan.score, state.score());
  EXPECT_EQ(plan.is_answer, state.is_answer());
  return plan.is_answer ? std::optional(plan.score) : std::nullopt;
}

}  // namespace ahc::kit
