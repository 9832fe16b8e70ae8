// Beam search: keeps the best `width` states of each depth. With `hash()` it merges duplicates, and with `key()` it
// can cap the states that are alike. A unit of work is a state expanded, unless the State has `expansion_cost()`.
//
// A State with `offer_children()` ranks its children without applying them, and only those that are kept get applied.
// Any other has each child applied, to be evaluated and to see whether it is an answer.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <limits>
#include <optional>
#include <utility>
#include <vector>

#include "core/internal/debug_build.hpp"
#include "core/tunables.hpp"
#include "search/internal/engines.hpp"
#include "search/internal/live_tree.hpp"
#include "search/internal/pacing.hpp"
#include "search/internal/shortlist.hpp"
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
  int finalists = 100;  // of the last offered children, so many are applied to find the best answer

  void declare(Tunables& tunables) {
    constexpr int kWidest = WidthFitter::kWidest;
    tunables.integer(width, "width", 0, kWidest, "states kept at each depth; 0 chooses it from the remaining budget")
        .untuned();
    tunables.integer(cap, "cap", 0, kWidest, "maximum number of states with the same key; 0 computes it from crowding")
        .untuned();
    tunables.real(crowding, "crowding", 0, 10, "if cap is 0, the cap is crowding * width^(2/3); 0 means no cap");
    if (tunables.state_lacks_key()) tunables.untuned();
    tunables.real(reach, "reach", 0.01, 1, "the expected length of a game, as a fraction of turns_left()");
    tunables
        .choice(engine, "engine", {"undo", "copy"},
                "undo: change one state and undo it, if the State has undo; copy: copy the states")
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
      : options_(options),
        task_(task),
        engine_(task.root),
        costs_(task.root, task.horizon),
        is_paced_(options.width == 0 && task.meter.is_timed()),
        fitter_(task.meter, is_paced_ ? kReserve : 0),
        expected_depth_(expected_depth) {
    children_.template set_rules<kAsksHash, kAsksKey>();
  }

  // Returns the depth reached.
  int run() {
    values_.push_back(task_.root_value());
    task_.best.offer({}, 0, task_.outcome_of(task_.root, 0, values_.front()));
    if (task_.horizon <= 0 || task_.meter.exhausted()) return 0;
    while (true) {
      const double used_before = task_.meter.used();
      const int expanded = expand();
      if (children_.size() == 0) return tree_.depth();
      const bool is_last = tree_.depth() + 1 == task_.horizon;
      if (is_last || !can_descend(task_.meter.used() - used_before)) {
        if constexpr (OffersChildren<S>) assess_finalists();
        return is_last ? task_.horizon : tree_.depth();
      }
      const double descent_start = task_.meter.used();
      const auto count = static_cast<double>(children_.size());
      descend(options_.width > 0 ? options_.width : std::min(width_, fitted_width(expanded)));
      task_.meter.read();
      descent_cost_ = (task_.meter.used() - descent_start) / count;
    }
  }

 private:
  static constexpr bool kAsksHash = Hashable<S> && !OffersChildren<S>;
  static constexpr bool kAsksKey = Keyed<S> && !OffersChildren<S>;
  static constexpr double kReserve = KnowsCosts<S> ? 0.03 : 0.1;

  // Lists the children of the leaves, and returns how many leaves had their turn.
  int expand() {
    const int depth = tree_.depth();
    task_.meter.change_pace();
    width_ = planned_width(static_cast<double>(costs_.at(depth)) * tree_.leaf_count());
    const int cap = options_.cap_at(width_);
    // One hash() may come with several keys. Under a cap, a late child can then make room for one below the bar.
    children_.begin_level(width_, cap, cap == 0 || !kAsksHash || !kAsksKey);
    LevelPacer pacer(task_.meter, is_paced_ ? fitter_.allowance(task_.meter, ahead_from(depth)) : kEndless, values_);
    visit_leaves(&pacer);
    if (kIsDebugBuild && is_paced_) warn_if_starved(pacer.admitted());
    return pacer.admitted();
  }

  // Lists the children of the leaves that `pacer` admits; without one, of none. Offers the best line that is seen on
  // the way: it may not survive the selection.
  void visit_leaves(LevelPacer* pacer) {
    const std::int64_t cost = pacer != nullptr ? costs_.at(tree_.depth()) : 0;
    best_outcome_.merit = task_.best.merit();
    best_leaf_.reset();
    engine_.for_each_leaf(tree_, [&](int leaf, S& state) {
      if constexpr (OffersChildren<S>) assess(state, tree_.depth(), values_[leaf], leaf);
      if (pacer == nullptr || !pacer->admits(leaf)) return true;
      list_children(leaf, state);
      task_.meter.spend(cost);
      return !task_.meter.exhausted();
    });
    if (!best_leaf_) return;
    const auto line = best_action_ ? tree_.line_to(*best_leaf_, *best_action_) : tree_.line_to(*best_leaf_);
    task_.best.offer(line, shared_with_best_, best_outcome_);
    shared_with_best_ = tree_.trunk_length();
  }

  void list_children(int leaf, S& state)
    requires OffersChildren<S>
  {
    children_.begin_parent(leaf);
    state.offer_children(children_);
  }

  void list_children(int leaf, S& state) {
    // Listed first, because a State need not allow apply() in the middle of for_each_action().
    actions_.clear();
    state.for_each_action([&](Action action) { actions_.push_back(action); });
    for (const Action action : actions_) {
      double value = values_[leaf];
      if constexpr (EvaluatesActions<E, S>) value += task_.evaluate(state, action);
      const Likeness likeness = engine_.peek(state, action, [&](const S& child) {
        if constexpr (!EvaluatesActions<E, S>) value = task_.evaluate(child);
        if (assess(child, tree_.depth() + 1, value, leaf)) best_action_ = action;
        return likeness_of(child);
      });
      children_.add_unless_beaten({value, likeness, leaf, action});
    }
  }

  // Whether `state`, which is that of `leaf` or a child of it, ends the best line so far.
  bool assess(const S& state, int depth, double value, int leaf) {
    const Outcome outcome = task_.outcome_of(state, depth, value);
    if (!outcome.merit.beats(best_outcome_.merit)) return false;
    best_outcome_ = outcome;
    best_leaf_ = leaf;
    return true;
  }

  // Offered children are assessed as leaves, so the last ones must become leaves too.
  void assess_finalists() {
    descend(std::clamp(options_.finalists, 1, width_));
    visit_leaves(nullptr);
  }

  // Descending cannot be interrupted, so there must be time for it. A level that is not paced needs time too.
  bool can_descend(double last_expansion) const {
    const double needed = descent_cost_ * static_cast<double>(children_.size());
    return task_.meter.left() > std::max(needed, is_paced_ || KnowsCosts<S> ? 0 : last_expansion);
  }

  // Makes the best children the next level's leaves.
  void descend(int width) {
    const auto& chosen = children_.narrow(width, options_.cap_at(width));
    tree_.grow(chosen);
    engine_.grow(chosen);
    values_.clear();
    for (const Candidate<Action>& child : chosen) values_.push_back(child.value);
  }

  // The most children that will be kept. It is needed before they are listed, for the bar.
  int planned_width(double work) const {
    const int width =
        options_.width > 0 ? options_.width : fitter_.forecast(task_.meter, work, ahead_from(tree_.depth() + 1));
    return tree_.depth() + 1 == task_.horizon ? std::clamp(options_.finalists, 1, width) : width;
  }

  int fitted_width(int expanded) {
    const double work = static_cast<double>(costs_.at(tree_.depth())) * expanded;
    return fitter_.next_width(task_.meter, expanded, ahead_from(tree_.depth() + 1), work);
  }

  // A game that outlasts what was expected may go on for an eighth as long again.
  LevelsAhead ahead_from(int depth) const {
    constexpr int kOvertimeDivisor = 8;
    const int expected = std::max(expected_depth_ - depth, depth / kOvertimeDivisor);
    return costs_.ahead(depth, std::min(task_.horizon - depth, expected));
  }

  void warn_if_starved(int expanded) const {
    constexpr int kStarved = 4;
    static bool has_warned = false;
    if (expanded >= tree_.leaf_count() / kStarved || std::exchange(has_warned, true)) return;
    std::fprintf(stderr,
                 "warning: the beam had time for only %d of its %d states at depth %d. This depth is slower than the "
                 "earlier ones. Return its cost from the State's `int expansion_cost(int moves) const`\n",
                 expanded, tree_.leaf_count(), tree_.depth());
  }

  static constexpr double kEndless = std::numeric_limits<double>::infinity();

  Beam options_;
  Task<S, E>& task_;
  StateEngine engine_;
  LevelCosts<S> costs_;
  bool is_paced_;  // under a count of work, no level can be slower than planned
  WidthFitter fitter_;
  int expected_depth_;
  int width_ = 0;
  LiveTree<Action> tree_;
  std::vector<double> values_;  // by leaf
  std::vector<Action> actions_;
  Shortlist<Action> children_;
  Outcome best_outcome_;
  std::optional<int> best_leaf_;
  std::optional<Action> best_action_;  // after best_leaf_; never set for offered children
  int shared_with_best_ = 0;
  double descent_cost_ = 0;  // for each candidate
};

template <State S, class E>
void Beam::operator()(Task<S, E>& task) const {
  constexpr bool kHasSomeOffers =
      requires { &S::offer_children; } || requires(S& state) { state.offer_children(Shortlist<ActionOf<S>>()); };
  static_assert(OffersChildren<S> || !kHasSomeOffers,
                "the State needs `void offer_children(auto& children)`, with the &");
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
