// The lines of play that a beam still holds, all of one length, as the tour of a depth-first walk: each leaf keeps
// only the depth at which it forks from the leaf before it, and its actions from there. Memory is one Action for each
// live edge, and a level's dead branches are gone when the next is built.
#pragma once

#include <algorithm>
#include <cstddef>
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

template <class Action>
class LiveTree {
 public:
  int depth() const { return depth_; }
  int leaf_count() const { return static_cast<int>(forks_.size()); }

  // The actions before this depth are common to all leaves, now and later.
  int trunk_length() const { return forks_.front(); }

  // By leaf. The first leaf forks at the trunk's end.
  std::span<const int> forks() const { return forks_; }

  // Each leaf's depth() - fork actions, one leaf after another.
  std::span<const Action> branches() const { return {branches_.data(), branch_count_}; }

  // The line to `leaf`, then `last`. Valid until the next call that is not const. O(leaves + depth past the trunk).
  std::span<const Action> line_to(int leaf, Action last) {
    grow_to(line_, depth_ + 1, last);
    line_.back() = last;
    line_to(leaf);
    return line_;
  }

  std::span<const Action> line_to(int leaf) {
    const Action* branch_end = branches_.data();
    for (int earlier = 0; earlier <= leaf; ++earlier) branch_end += depth_ - forks_[earlier];
    copy_back(leaf, branch_end, trunk_length(), line_.data() + depth_);
    return std::span(line_).first(depth_);
  }

  // Replaces the leaves by their children.
  void grow(std::span<const Candidate<Action>> children) {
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
  // Moves what all leaves have in common to the trunk, and returns its length.
  int extend_trunk() {
    int common = depth_;
    for (const int fork : forks().subspan(1)) common = std::min(common, fork);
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

  int depth_ = 0;
  std::vector<Action> line_;  // the trunk, then room for one line
  std::vector<int> forks_{0};
  std::vector<Action> branches_;
  std::size_t branch_count_ = 0;  // the rest of branches_ is room
  std::vector<int> next_forks_;
  std::vector<Action> next_branches_;
};

}  // namespace ahc::search
