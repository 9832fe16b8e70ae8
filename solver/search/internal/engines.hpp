// The two ways to have each of a beam's states at hand. Both visit the leaves of the live tree in the same order, and
// neither allocates once its buffers have grown.
#pragma once

#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "search/internal/cursor.hpp"
#include "search/internal/gate.hpp"
#include "search/internal/live_tree.hpp"

namespace ahc::search {

// Keeps a copy of each state. Costs a copy for each child looked at, and one for each child kept.
template <State S>
class CopyEngine {
 public:
  using Action = ActionOf<S>;

  explicit CopyEngine(const S& root) : states_{root}, scratch_(root) {}

  // Calls visit(leaf, state) until it returns false.
  template <class Visit>
  void for_each_leaf(const LiveTree<Action>& tree, Visit visit) {
    for (int leaf = 0; leaf < tree.leaf_count(); ++leaf) {
      if (!visit(leaf, states_[leaf])) return;
    }
  }

  template <class Look>
  auto peek(const S& parent, Action action, Look look) {
    return peek_at_copy(parent, scratch_, action, look);
  }

  void grow(std::span<const Candidate<Action>> children) {
    // States are assigned over old ones, which lets them reuse whatever they have allocated.
    grow_to(next_, children.size(), scratch_);
    for (std::size_t child = 0; child < children.size(); ++child) {
      next_[child] = states_[children[child].parent];
      next_[child].apply(children[child].action);
    }
    states_.swap(next_);
  }

 private:
  std::vector<S> states_;
  std::vector<S> next_;
  S scratch_;
};

// Walks one state round the live tree: an Euler tour. Costs an apply and an undo for each live edge and each child
// looked at, whatever the size of the state.
template <Undoable S>
class UndoEngine {
 public:
  using Action = ActionOf<S>;

  explicit UndoEngine(S root) : state_(std::move(root)) {}

  template <class Visit>
  void for_each_leaf(const LiveTree<Action>& tree, Visit visit) {
    const auto depth = static_cast<std::size_t>(tree.depth());
    const Action* action = tree.branches().data();
    for (int leaf = 0; const std::size_t fork : tree.forks()) {
      for (; undos_.size() > fork; undos_.pop_back()) state_.undo(undos_.back());
      while (undos_.size() < depth) undos_.push_back(state_.apply(*action++));
      if (!visit(leaf++, state_)) return;
    }
  }

  template <class Look>
  static auto peek(S& parent, Action action, Look look) {
    return peek_and_undo(parent, action, look);
  }

  static void grow(std::span<const Candidate<Action>> /*children*/) {}

 private:
  S state_;
  std::vector<UndoOf<S>> undos_;
};

}  // namespace ahc::search
