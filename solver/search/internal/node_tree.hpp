// A LiveTree for actions that take several turns: a child may wait for its turn, and leaves lie at any depths. A walk
// starts where the last one ended, and takes only the edges that lead to a leaf, so a waiting line costs nothing.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "search/internal/live_tree.hpp"

namespace ahc::search {

template <class Action>
class NodeTree {
 public:
  explicit NodeTree(std::vector<Action> trunk = {})
      : line_(std::move(trunk)), depth_(static_cast<int>(line_.size())), known_depth_(depth_) {}

  int leaf_count() const { return size_ - first_leaf_; }
  int node_of(int leaf) const { return first_leaf_ + leaf; }
  std::size_t size() const { return size_; }

  // The number that the node had as a leaf.
  int leaf_of(int node) const { return node > 0 ? nodes_[node].leaf : 0; }

  // The new leaves. A candidate's parent is a node. `for_each_waiting(visit)` calls visit(candidate) for those of later
  // levels: their parents are kept too, and may get new numbers.
  void grow(std::span<const Candidate<Action>> children, auto for_each_waiting) {
    grow_to(nodes_, size_ + children.size(), {0, kOnLine, kNone, 0, children.front().action});
    first_leaf_ = size_;
    for (int leaf = 0; const Candidate<Action>& child : children)
      nodes_[size_++] = {child.parent, kNone, kNone, leaf++, child.action};
    if (size_ > room_) drop_dead_nodes(for_each_waiting);
  }

  TreeShape walk(auto& engine, auto visit) {
    if (first_leaf_ == 0) return visit(0), TreeShape{};
    link_leaves();
    TreeShape shape;
    Node* const nodes = nodes_.data();
    int highest_fork = kNoFork;
    for (int seen = 0; seen < leaf_count(); ++seen) {
      int at = at_;
      int depth = depth_;
      for (; nodes[at].child < 0; at = nodes[at].parent, --depth) {
        nodes[at].child = kNone;
        engine.leave();
      }
      known_depth_ = std::min(known_depth_, depth);
      highest_fork = seen > 0 ? std::min(highest_fork, depth) : kNoFork;
      shape.edges -= depth;
      for (const int first_leaf = first_leaf_; at < first_leaf; ++depth) {
        at = std::exchange(nodes[at].child, nodes[nodes[at].child].sibling);
        engine.enter(nodes[at].action);
      }
      shape.edges += depth;
      at_ = at;
      depth_ = depth;
      if (visit(at - first_leaf_)) continue;
      for (int node = 1; node < size_; ++node) nodes[node].child = kNone;
      nodes[0].child = kOnLine;
      break;
    }
    for (int at = at_; nodes[at].child != kOnLine; at = nodes[at].parent) nodes[at].child = kOnLine;
    shape.to_ancestor = std::max(0, depth_ - highest_fork);
    return shape;
  }

  void hand_over_line(const Action* last, auto take) {
    if (first_leaf_ > 0 || last != nullptr) grow_to(line_, depth_ + 1, last != nullptr ? *last : nodes_[0].action);
    for (int at = at_, depth = depth_; depth > known_depth_; at = nodes_[at].parent) line_[--depth] = nodes_[at].action;
    if (last != nullptr) line_[depth_] = *last;
    take(std::span<const Action>(line_.data(), depth_ + (last != nullptr)), std::exchange(known_depth_, depth_));
  }

 private:
  static constexpr int kNone = -1;
  static constexpr int kOnLine = -2;  // no child either, and the node is on the line to at_
  static constexpr int kNoFork = 1 << 30;

  struct Node {
    int parent;
    int child;  // the first of those that the walk has still to enter
    int sibling;
    int leaf;
    Action action;
  };

  // Links each leaf upwards, as far as a node that the walk will reach anyway.
  void link_leaves() {
    Node* const nodes = nodes_.data();
    for (int leaf = size_ - 1; leaf >= first_leaf_; --leaf) {
      for (int node = leaf, sibling = kNone; sibling == kNone; node = nodes[node].parent)
        nodes[node].sibling = sibling = std::exchange(nodes[nodes[node].parent].child, node);
    }
  }

  // A parent comes before its children, so one pass back marks and one pass forward moves. Neither has a branch.
  [[gnu::noinline]] void drop_dead_nodes(auto for_each_waiting) {
    constexpr int kRoomPerLiveNode = 3;
    const int leaves = leaf_count();
    grow_to(numbers_, size_, 0);
    for (int node = 0; node < size_; ++node) numbers_[node] = node >= first_leaf_ || node == at_;
    for_each_waiting([&](const Candidate<Action>& child) { numbers_[child.parent] = 1; });
    for (int node = size_ - 1; node > 0; --node) numbers_[nodes_[node].parent] |= numbers_[node];
    int kept = 0;
    for (int node = 0; node < size_; ++node) {
      const int is_live = std::exchange(numbers_[node], kept);
      nodes_[kept] = nodes_[node];
      nodes_[kept].parent = numbers_[nodes_[node].parent];
      kept += is_live;
    }
    for_each_waiting([&](Candidate<Action>& child) { child.parent = numbers_[child.parent]; });
    at_ = numbers_[at_];
    size_ = kept;
    first_leaf_ = kept - leaves;
    room_ = kRoomPerLiveNode * kept;
  }

  std::vector<Node> nodes_;  // from size_ on, it is room
  std::vector<int> numbers_;
  int size_ = 1;
  int room_ = 0;
  int first_leaf_ = 0;
  int at_ = 0;
  std::vector<Action> line_;
  int depth_;        // of at_
  int known_depth_;  // so much of line_ leads to at_
};

}  // namespace ahc::search
