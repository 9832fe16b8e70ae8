// Beam search: keeps the best `width` states of each depth. With `hash()` it merges duplicates, and with `key()` it
// can cap the states that are alike. A unit of work is a state expanded.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/tunables.hpp"
#include "search/beam/engines.hpp"
#include "search/beam/live_tree.hpp"
#include "search/beam/selection.hpp"
#include "search/beam/width_fitter.hpp"
#include "search/play.hpp"

namespace ahc::search {

// kUndo is for a State that has undo(); any other is copied.
enum class Engine : std::uint8_t { kUndo, kCopy };

struct Beam {
  static constexpr const char* kName = "beam";
  static constexpr const char* kSummary = "keeps the best states of each depth";

  int width = 0;
  int cap = 0;
  double crowding = 0;
  double reach = 1;
  Engine engine = Engine::kUndo;

  void declare(Tunables& tunables) {
    constexpr int kWidest = WidthFitter::kWidest;
    tunables.integer(width, "width", 0, kWidest, "states kept at each depth; 0 fits it to the budget left").untuned();
    tunables.integer(cap, "cap", 0, kWidest, "most states that share a key; 0 leaves it to crowding").untuned();
    tunables.real(crowding, "crowding", 0, 10, "makes the cap this times width^(2/3); 0 for no cap");
    if (tunables.state_lacks_key()) tunables.untuned();
    tunables.real(reach, "reach", 0.01, 1, "the share of turns_left() that a game is expected to last");
    tunables.choice(engine, "engine", {"undo", "copy"}, "walk one state with undo, if the State has it, or copy states")
        .untuned();
  }

  // A wider beam does best with both more keys and more states for each, hence a power below 1.
  int cap_at(int present_width) const {
    if (cap > 0 || crowding == 0) return cap;
    return std::max(1, static_cast<int>(std::lround(crowding * std::pow(present_width, 2.0 / 3))));
  }

  template <State S, class E>
  void operator()(Task<S, E>& task) const;
};

template <State S, class E, class StateEngine>
class BeamRun {
 public:
  using Action = ActionOf<S>;

  BeamRun(const Beam& options, Task<S, E>& task, int expected_depth)
      : options_(options), task_(task), engine_(task.root), fitter_(task.meter), expected_depth_(expected_depth) {}

  // Returns the depth reached.
  int run() {
    values_.push_back(value_of_root(task_.evaluate, task_.root));
    task_.best.offer({}, 0, task_.outcome_of(task_.root, 0, values_.front()));
    while (tree_.depth() < task_.horizon && !task_.meter.exhausted()) {
      const double used_before = task_.meter.used();
      expand();
      if (candidates_.empty()) break;
      if (tree_.depth() + 1 == task_.horizon) return task_.horizon;
      // Descending cannot be interrupted, so there must be time for it, going by the last and by this expansion.
      const double needed = descent_cost_ * static_cast<double>(candidates_.size());
      if (task_.meter.left() <= std::max(needed, task_.meter.used() - used_before)) break;
      descend();
    }
    return tree_.depth();
  }

 private:
  // Makes the best candidates the next level's leaves.
  void descend() {
    const double used_before = task_.meter.used();
    const auto count = static_cast<double>(candidates_.size());
    select();
    tree_.grow(candidates_);
    engine_.grow(candidates_);
    values_.resize(candidates_.size());
    for (std::size_t leaf = 0; leaf < values_.size(); ++leaf) values_[leaf] = candidates_[leaf].value;
    task_.meter.read();
    descent_cost_ = (task_.meter.used() - used_before) / count;
  }

  // Lists the children of all leaves, and offers the best line among them: it may not survive the selection.
  void expand() {
    candidates_.clear();
    best_outcome_.merit = task_.best.merit();
    best_candidate_.reset();
    engine_.for_each_leaf(tree_, [&](int leaf, S& state) {
      expand(leaf, state);
      task_.meter.spend();
      return !task_.meter.exhausted();
    });
    if (!best_candidate_) return;
    task_.best.offer(tree_.line_to(best_candidate_->parent, best_candidate_->action), shared_with_best_, best_outcome_);
    shared_with_best_ = tree_.trunk_length();
  }

  void expand(int leaf, S& state) {
    // Listed first, because a State need not allow apply() in the middle of for_each_action().
    const std::size_t first = candidates_.size();
    state.for_each_action([&](Action action) { candidates_.push_back({values_[leaf], {}, leaf, action}); });
    for (Candidate<Action>& candidate : std::span(candidates_).subspan(first)) {
      if constexpr (EvaluatesActions<E, S>) candidate.value += task_.evaluate(state, candidate.action);
      candidate.likeness = engine_.peek(state, candidate.action, [&](const S& child) {
        assess(candidate, child);
        return likeness_of(child);
      });
    }
  }

  void assess(Candidate<Action>& candidate, const S& child) {
    if constexpr (!EvaluatesActions<E, S>) candidate.value = task_.evaluate(child);
    const Outcome outcome = task_.outcome_of(child, tree_.depth() + 1, candidate.value);
    if (!outcome.merit.beats(best_outcome_.merit)) return;
    best_outcome_ = outcome;
    best_candidate_ = candidate;
  }

  // A game that outlasts what was expected may go on for an eighth as long again.
  int levels_left() const {
    constexpr int kOvertimeDivisor = 8;
    const int depth = tree_.depth() + 1;
    return std::min(task_.horizon - depth, std::max(expected_depth_ - depth, depth / kOvertimeDivisor));
  }

  void select() {
    const int width =
        options_.width > 0 ? options_.width : fitter_.next_width(task_.meter, tree_.leaf_count(), levels_left());
    selection_.narrow(candidates_, width, rules_of<S>(options_.cap_at(width)));
  }

  Beam options_;
  Task<S, E>& task_;
  StateEngine engine_;
  WidthFitter fitter_;
  int expected_depth_;
  LiveTree<Action> tree_;
  Selection selection_;
  std::vector<double> values_;  // by leaf
  std::vector<Candidate<Action>> candidates_;
  Outcome best_outcome_;
  std::optional<Candidate<Action>> best_candidate_;
  int shared_with_best_ = 0;
  double descent_cost_ = 0;  // for each candidate
};

template <State S, class E>
void Beam::operator()(Task<S, E>& task) const {
  const auto run = [&](int expected_depth) {
    if constexpr (Undoable<S>) {
      if (engine == Engine::kUndo) return BeamRun<S, E, UndoEngine<S>>(*this, task, expected_depth).run();
    }
    return BeamRun<S, E, CopyEngine<S>>(*this, task, expected_depth).run();
  };
  // A fitted beam that ends far short of the horizon has most of its budget left, and tries again, wider.
  constexpr int kMostWidening = 8;
  for (int expected = static_cast<int>(std::ceil(reach * task.horizon));;) {
    const int reached = run(expected);
    if (width > 0 || reached >= expected / 2 || task.meter.exhausted()) return;
    expected = std::max(reached, expected / kMostWidening);
  }
}

}  // namespace ahc::search
