// Monte Carlo tree search (UCT): at each turn, grows a tree toward the playouts that ended best. Values are scaled by
// the range seen, so `exploration` does not depend on the problem's units. A subtree that has been seen in full is
// not entered again. A unit of work is an action applied.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "core/tunables.hpp"
#include "search/internal/playouts.hpp"
#include "search/play.hpp"

namespace ahc::search {

struct Mcts {
  static constexpr const char* kName = "mcts";
  static constexpr const char* kSummary = "Monte Carlo tree search (UCT); follows the best playout";

  double exploration = 0.5;
  double noise = kMostNoise;

  void declare(Tunables& tunables) {
    tunables.real(exploration, "exploration", 0.001, 10, "weight of the bonus for rarely tried actions", Scale::kLog);
    declare_playout_noise(tunables, noise);
  }

  template <State S, class E>
  void operator()(Task<S, E>& task) const;
};

template <State S, class E>
class MctsRun {
 public:
  MctsRun(const Mcts& options, Task<S, E>& task) : options_(options), playouts_(task, options.noise) {}

  void run() {
    playouts_.run([&] { return explore_turn(); });
  }

 private:
  static constexpr double kInfinity = std::numeric_limits<double>::infinity();
  static constexpr int kRoot = 0;
  static constexpr int kMostNodes = 1 << 22;  // a turn ends there, which bounds memory

  struct Node {
    ActionOf<S> action;
    int parent;
    int first_child = 0;
    int child_count = 0;
    int open_children = 0;  // those not yet seen in full
    bool is_closed = false;
    int visits = 0;
    double total = 0;
  };

  bool explore_turn() {
    nodes_.clear();
    nodes_.push_back({playouts_.walker().actions().front(), kRoot});
    lowest_ = kInfinity;
    highest_ = -kInfinity;
    do {
      const int leaf = descend();
      back_up(leaf, playouts_.play_out());
    } while (!nodes_[kRoot].is_closed && playouts_.turn_has_budget() && std::ssize(nodes_) < kMostNodes);
    return nodes_[kRoot].is_closed;
  }

  // Walks to a node that has had no playout.
  int descend() {
    int node = kRoot;
    do {
      if (nodes_[node].child_count == 0) expand(node);
      node = most_urgent_child(nodes_[node]);
      playouts_.walker().advance(nodes_[node].action);
    } while (nodes_[node].visits > 0);
    if (playouts_.walker().actions().empty()) close(node);
    return node;
  }

  void expand(int node) {
    const auto actions = playouts_.walker().actions();
    nodes_[node].first_child = static_cast<int>(nodes_.size());
    nodes_[node].child_count = static_cast<int>(actions.size());
    nodes_[node].open_children = nodes_[node].child_count;
    for (const auto& action : actions) nodes_.push_back({action, node});
  }

  void close(int node) {
    for (;; node = nodes_[node].parent) {
      nodes_[node].is_closed = true;
      if (node == kRoot || --nodes_[nodes_[node].parent].open_children > 0) return;
    }
  }

  int most_urgent_child(const Node& parent) const {
    const double bonus = options_.exploration * (highest_ - lowest_) * std::sqrt(std::log(parent.visits + 1));
    int most_urgent = -1;
    double urgency = -kInfinity;
    for (int index = parent.first_child; index < parent.first_child + parent.child_count; ++index) {
      const Node& child = nodes_[index];
      if (child.visits == 0) return index;
      if (child.is_closed) continue;
      const double bound = child.total / child.visits + bonus / std::sqrt(child.visits);
      if (most_urgent < 0 || bound > urgency) {
        most_urgent = index;
        urgency = bound;
      }
    }
    return most_urgent;
  }

  void back_up(int node, double value) {
    lowest_ = std::min(lowest_, value);
    highest_ = std::max(highest_, value);
    for (;; node = nodes_[node].parent) {
      ++nodes_[node].visits;
      nodes_[node].total += value;
      if (node == kRoot) return;
    }
  }

  Mcts options_;
  Playouts<S, E> playouts_;
  std::vector<Node> nodes_;
  double lowest_ = kInfinity;
  double highest_ = -kInfinity;
};

template <State S, class E>
void Mcts::operator()(Task<S, E>& task) const {
  MctsRun<S, E>(*this, task).run();
}

}  // namespace ahc::search
