// A State that can go back along the actions applied to it. With `undo` a step back is one call. Without, it costs a
// copy and the replay of a few actions, from a snapshot taken on the way.
#pragma once

#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "search/state.hpp"

namespace ahc::search {

// Each returns look(the state after `action`), and leaves `state` as it was.
template <State S, class Look>
auto peek_at_copy(const S& state, S& scratch, ActionOf<S> action, Look look) {
  scratch = state;
  scratch.apply(action);
  return look(std::as_const(scratch));
}

template <Undoable S, class Look>
auto peek_and_undo(S& state, ActionOf<S> action, Look look) {
  const UndoOf<S> undo = state.apply(action);
  const auto seen = look(std::as_const(state));
  state.undo(undo);
  return seen;
}

template <State S>
class Cursor {
 public:
  explicit Cursor(const S& root) : state_(root), scratch_(root) {}

  const S& state() const { return state_; }
  std::span<const ActionOf<S>> line() const { return line_; }

  void advance(ActionOf<S> action) {
    if (line_.size() % kSnapshotSpacing == 0) take_snapshot(line_.size() / kSnapshotSpacing);
    state_.apply(action);
    line_.push_back(action);
  }

  void retreat_to(std::size_t depth) {
    if (depth >= line_.size()) return;
    line_.erase(line_.begin() + depth, line_.end());
    state_ = snapshots_[depth / kSnapshotSpacing];
    for (const ActionOf<S> action : line().last(depth % kSnapshotSpacing)) state_.apply(action);
  }

  template <class Look>
  auto peek(ActionOf<S> action, Look look) {
    return peek_at_copy(state_, scratch_, action, look);
  }

 private:
  static constexpr std::size_t kSnapshotSpacing = 8;

  void take_snapshot(std::size_t slot) {
    if (slot < snapshots_.size()) {
      snapshots_[slot] = state_;
    } else {
      snapshots_.push_back(state_);
    }
  }

  S state_;
  S scratch_;
  std::vector<S> snapshots_;
  std::vector<ActionOf<S>> line_;
};

template <State S>
  requires Undoable<S>
class Cursor<S> {
 public:
  explicit Cursor(S root) : state_(std::move(root)) {}

  const S& state() const { return state_; }
  std::span<const ActionOf<S>> line() const { return line_; }

  void advance(ActionOf<S> action) {
    undos_.push_back(state_.apply(action));
    line_.push_back(action);
  }

  void retreat_to(std::size_t depth) {
    while (line_.size() > depth) {
      state_.undo(undos_.back());
      undos_.pop_back();
      line_.pop_back();
    }
  }

  template <class Look>
  auto peek(ActionOf<S> action, Look look) {
    return peek_and_undo(state_, action, look);
  }

 private:
  S state_;
  std::vector<UndoOf<S>> undos_;
  std::vector<ActionOf<S>> line_;
};

}  // namespace ahc::search
