// The lines of play that a beam still holds, all of one length, as the tour of a depth-first walk: each leaf keeps
// only the depth at which it forks from the leaf before it, and its actions from there. Memory is one Action for each
// live edge, and a level's dead branches are gone when the next is built.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "core/internal/debug_build.hpp"
#include "search/internal/gate.hpp"

namespace ahc::search {

// Like resize(), but it never shrinks, and is much less code to compile.
template <class T>
[[gnu::noinline]] void grow_to(std::vector<T>& items, std::size_t size, const T& filler) {
  while (items.size() < size) items.push_back(filler);
}

// What a walk found out about the tree.
struct TreeShape {
  std::int64_t edges = 0;
  int to_ancestor = 0;  // the moves back from a leaf to the last state that all leaves share
};

template <class Action>
class LiveTree {
 public:
  // The root, which is the one leaf at first, comes after `trunk`.
  explicit LiveTree(std::vector<Action> trunk = {})
      : depth_(static_cast<int>(trunk.size())), line_(std::move(trunk)), forks_{depth_} {}

  int leaf_count() const { return static_cast<int>(forks_.size()); }

  // A candidate names its parent by the node.
  static int node_of(int leaf) { return leaf; }
  static int leaf_of(int node) { return node; }

  // Calls visit(leaf) for each leaf until it returns false, and on the way there engine.enter(action) and
  // engine.leave().
  TreeShape walk(auto& engine, auto visit) {
    const Action* action = branches_.data();
    const int depth = depth_;
    int leaf = 0;
    int at = walk_depth_;
    int common = depth;
    for (const int fork : forks_) {
      for (; at > fork; --at) engine.leave();
      for (; at < depth; ++at) engine.enter(*action++);
      common = leaf > 0 ? std::min(common, fork) : depth;
      known_depth_ = std::min(known_depth_, fork);
      leaf_ = leaf;
      branch_end_ = action;
      if (!visit(leaf++)) break;
    }
    walk_depth_ = depth;
    return {action - branches_.data(), depth - common};
  }

  // Calls take(line, unchanged) with the line to the leaf in hand, and then `last` if that is given. Its first
  // `unchanged` actions are those of the call before, or of the trunk.
  void hand_over_line(const Action* last, auto take) {
    if (last != nullptr) grow_to(line_, depth_ + 1, *last), line_[depth_] = *last;
    copy_back(leaf_, branch_end_, std::max(known_depth_, trunk_length()), line_.data() + depth_);
    take(std::span<const Action>(line_.data(), depth_ + (last != nullptr)), std::exchange(known_depth_, depth_));
  }

  // Replaces the leaves by their children.
  void grow(std::span<const Candidate<Action>> children, auto /*for_each_waiting*/) {
    precondition(!children.empty(), "a level has a child");
    grow_to(line_, depth_ + 1, children.front().action);
    int fork = extend_trunk();
    next_forks_.resize(children.size());
    grow_to(next_branches_, branch_count_ + children.size(), line_.back());
    Action* out = next_branches_.data();
    const Action* branch_end = branches_.data() + (depth_ - forks_.front());
    int leaf = 0;
    for (std::size_t child = 0; child < children.size(); ++child) {
      precondition(leaf <= children[child].parent, "children come in the order of their parents");
      while (leaf < children[child].parent) {
        fork = std::min(fork, forks_[++leaf]);
        branch_end += depth_ - forks_[leaf];
      }
      out += depth_ - fork;
      copy_back(leaf, branch_end, fork, out);
      *out++ = children[child].action;
      next_forks_[child] = std::exchange(fork, depth_);
    }
    branch_count_ = out - next_branches_.data();
    forks_.swap(next_forks_);
    branches_.swap(next_branches_);
    ++depth_;
  }

 private:
  // The actions before this depth are common to all leaves, now and later.
  int trunk_length() const { return forks_.front(); }

  // Moves what all leaves have in common to the trunk, and returns its length.
  int extend_trunk() {
    int common = depth_;
    for (const int fork : std::span(forks_).subspan(1)) common = std::min(common, fork);
    std::copy_n(branches_.begin(), common - trunk_length(), line_.begin() + trunk_length());
    return common;
  }

  // Writes the leaf's actions from depth `from` on so that they end at `out_end`. What its own branch lacks comes from
  // the leaves before it.
  void copy_back(int leaf, const Action* branch_end, int from, Action* out_end) const {
    for (int missing = depth_; missing > from; --leaf) {
      const int fork = std::max(from, forks_[leaf]);
      for (; missing > fork; --missing) {
        const int from_end = depth_ - missing + 1;
        out_end[-from_end] = branch_end[-from_end];
      }
      branch_end -= depth_ - forks_[leaf];
    }
  }

  int depth_;
  std::vector<Action> line_;      // the trunk, then room for one line
  std::vector<int> forks_;        // by leaf; the first forks at the trunk's end
  std::vector<Action> branches_;  // each leaf's actions from its fork on, one leaf after another
  std::size_t branch_count_ = 0;  // the rest of branches_ is room
  std::vector<int> next_forks_;
  std::vector<Action> next_branches_;
  int walk_depth_ = depth_;
  int leaf_ = 0;  // the one in hand
  const Action* branch_end_ = nullptr;
  int known_depth_ = depth_;  // so much of line_ leads to it
};

}  // namespace ahc::search
