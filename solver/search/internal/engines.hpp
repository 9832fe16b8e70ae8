// The two ways to have each of a beam's states at hand. Both follow the walk of the live tree, and neither allocates
// once its buffers have grown.
#pragma once

#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "search/internal/agenda.hpp"
#include "search/internal/cursor.hpp"
#include "search/internal/live_tree.hpp"

namespace ahc::search {

// Keeps a copy of each state. Costs a copy for each child looked at, and one for each child kept.
template <State S>
class CopyEngine {
 public:
  using Action = ActionOf<S>;

  CopyEngine(const S& root, int turn) : scratch_(root), turn_(turn) { states_[turn].push_back(root); }

  static void enter(Action /*action*/) {}
  static void leave() {}
  S& state_of(int leaf) { return states_[turn_][leaf]; }

  template <class Look>
  auto peek(const S& parent, Action action, Look look) {
    return peek_at_copy(parent, scratch_, action, look);
  }

  // No action so far has taken more than `longest` turns.
  void grow(int turn, int longest, std::span<const Candidate<Action>> children, const auto& tree) {
    states_.widen(turn_ - states_.size() + 1, longest + 1);
    turn_ = turn;
    // States are assigned over old ones, which lets them reuse whatever they have allocated.
    std::vector<S>& next = states_[turn];
    grow_to(next, children.size(), scratch_);
    for (std::size_t leaf = 0; const Candidate<Action>& child : children) {
      next[leaf] = states_[turn - duration_of<S>(child.action)][tree.leaf_of(child.parent)];
      next[leaf++].apply(child.action);
    }
  }

 private:
  TurnRing<std::vector<S>> states_;
  S scratch_;
  int turn_;
};

// Walks one state round the live tree: an Euler tour. Costs an apply and an undo for each live edge and each child
// looked at, whatever the size of the state.
template <Undoable S>
class UndoEngine {
 public:
  using Action = ActionOf<S>;

  UndoEngine(S root, int /*turn*/) : state_(std::move(root)) {}

  void enter(Action action) { undos_.push_back(state_.apply(action)); }
  void leave() {
    state_.undo(undos_.back());
    undos_.pop_back();
  }
  S& state_of(int /*leaf*/) { return state_; }

  template <class Look>
  static auto peek(S& parent, Action action, Look look) {
    return peek_and_undo(parent, action, look);
  }

  static void grow(auto&&... /*level*/) {}

 private:
  S state_;
  std::vector<UndoOf<S>> undos_;
};

}  // namespace ahc::search
