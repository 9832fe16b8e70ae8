// One pass of a beam over the turns of a game, from its start or from a point on the best line.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <limits>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "core/internal/debug_build.hpp"
#include "search/internal/agenda.hpp"
#include "search/internal/engines.hpp"
#include "search/internal/live_tree.hpp"
#include "search/internal/node_tree.hpp"
#include "search/internal/pacing.hpp"
#include "search/internal/pass_planner.hpp"
#include "search/task.hpp"
#ifndef AHC_BUNDLE
#include "search/internal/beam_report.hpp"
#endif

namespace ahc::search {

// A state on the best line.
template <State S>
struct Waypoint {
  S state;
  double value;
  int turn = 0;
  std::vector<ActionOf<S>> line{};

  template <class E>
  Waypoint(const Task<S, E>& task, int last_turn) : state(task.root), value(task.root_value()) {
    for (const ActionOf<S> action : task.best.plan().actions) {
      if (turn + duration_of<S>(action) > last_turn) break;
      if constexpr (EvaluatesActions<E, S>) value += task.evaluate(state, action);
      state.apply(action);
      line.push_back(action);
      turn += duration_of<S>(action);
    }
    if constexpr (!EvaluatesActions<E, S>) value = task.evaluate(state);
  }
};

template <class Options, State S, class E, class StateEngine>
class BeamPass {
 public:
  using Action = ActionOf<S>;

  BeamPass(const Options& options, Task<S, E>& task, const PassPlan& plan)
      : BeamPass(options, task, plan, Waypoint<S>(task, plan.start)) {}

  PassResult run() {
#ifndef AHC_BUNDLE
    if (task_.report != nullptr) report_ = PhaseReport::begin<BeamReport>(*task_.report, options_.name, plan_.role);
#endif
    assess(engine_.state_of(0), turn_, values_.front(), nullptr);
    if (turn_ < task_.horizon && !task_.meter.exhausted()) search();
#ifndef AHC_BUNDLE
    if (report_ != nullptr) report_->end();
    if (kIsDebugBuild) warn_if_long_past_answer();
#endif
    return {start_, std::min(turn_ + 1, task_.useful_turns()), was_narrow_};
  }

 private:
  static constexpr bool kAsksHashAndKey = Hashable<S> && Keyed<S> && !OffersChildren<S>;
  static constexpr double kEndless = std::numeric_limits<double>::infinity();

  // For slow levels. They are no danger if the State tells of them, or once there is an answer.
  static double reserve_of(const Task<S, E>& task) { return KnowsCosts<S> || task.has_answer() ? 0.03 : 0.1; }

  BeamPass(const Options& options, Task<S, E>& task, const PassPlan& plan, Waypoint<S> from)
      : options_(options),
        task_(task),
        plan_(plan),
        engine_(std::move(from.state), from.turn),
        costs_(task.root, task.horizon),
        is_paced_(options.width == 0 && task.meter.is_timed()),
        fitter_(task.meter, is_paced_ ? reserve_of(task) : 0),
        start_(from.turn),
        turn_(from.turn),
        tree_(std::move(from.line)),
        values_{from.value} {}

  void search() {
    while (true) {
      const double used_before = task_.meter.used();
      const int expanded = expand();
      const std::optional<int> next = children_.next_after(turn_);
      if (!next) return;
      const auto count = static_cast<double>(children_.at(*next).size());
      if (*next >= task_.useful_turns() || !can_descend(count, task_.meter.used() - used_before)) {
        was_narrow_ = was_narrow_ || *next < task_.useful_turns();
        if constexpr (OffersChildren<S>) assess_finalists();
        return;
      }
      const double descent_start = task_.meter.used();
      descend(*next, options_.width > 0 ? options_.width : std::min(width_, fitted_width(expanded)));
      task_.meter.read();
      descent_cost_ = (task_.meter.used() - descent_start) / count;
    }
  }

  // Lists the children of the leaves, and returns how many leaves had their turn.
  int expand() {
    task_.meter.change_pace();
    ++levels_;
    width_ = planned_width(static_cast<double>(costs_.at(turn_)) * tree_.leaf_count());
    const int cap = options_.cap_at(width_);
    // One hash() may come with several keys. Under a cap, a late child can then make room for one below the bar.
    children_.begin_level(turn_, task_.last_turn, {width_, cap, cap == 0 || !kAsksHashAndKey});
    const double allowance = is_paced_ ? fitter_.allowance(task_.meter, ahead_from(turn_)) : kEndless;
    LevelPacer pacer(task_.meter, allowance, values_);
    [[maybe_unused]] const TreeShape shape = visit_leaves(&pacer);
    was_narrow_ = was_narrow_ || pacer.admitted() < tree_.leaf_count();
    // Lines that never meet make each level slower than the last, which a count of states would not show.
    constexpr int kEdgesPerUnit = 32;
    if (!task_.meter.is_timed())
      task_.meter.spend(std::max<std::int64_t>(0, shape.edges / kEdgesPerUnit - pacer.admitted()));
#ifndef AHC_BUNDLE
    if (report_ != nullptr) report_level(shape);
    if (kIsDebugBuild && is_paced_) warn_if_starved(pacer.admitted());
#endif
    return pacer.admitted();
  }

  // Lists the children of the leaves that `pacer` admits; without one, of none. Flattened, since the
  // walk calls the State for every edge.
  [[gnu::flatten, gnu::noinline]] TreeShape visit_leaves(LevelPacer* pacer) {
    const std::int64_t cost = pacer != nullptr ? costs_.at(turn_) : 0;
    return tree_.walk(engine_, [&](int leaf) {
      S& state = engine_.state_of(leaf);
      if constexpr (OffersChildren<S>) assess(state, turn_, values_[leaf], nullptr);
      if (pacer == nullptr || !pacer->admits(leaf)) return true;
      children_.begin_parent(tree_.node_of(leaf));
      if (task_.can_improve(state, turn_)) list_children(state, values_[leaf]);
      task_.meter.spend(cost);
      return !task_.meter.exhausted();
    });
  }

  // On its own, the State's loop over its children gets all the registers.
  [[gnu::noinline, gnu::flatten]] void list_children(S& state, double /*value*/)
    requires OffersChildren<S>
  {
    state.offer_children(children_);
  }

  void list_children(S& state, double parent_value) {
    // Listed first, because a State need not allow apply() in the middle of for_each_action().
    actions_.clear();
    task_.list_actions(state, turn_, actions_);
    for (const Action action : actions_) {
      double value = parent_value;
      if constexpr (EvaluatesActions<E, S>) value += task_.evaluate(state, action);
      const Likeness likeness = engine_.peek(state, action, [&](const S& child) {
        if constexpr (!EvaluatesActions<E, S>) value = task_.evaluate(child);
        assess(child, turn_ + duration_of<S>(action), value, &action);
        return likeness_of(child);
      });
      children_.add_unless_beaten(action, value, likeness);
    }
  }

  // `state` is the leaf in hand, or its child by `last`. It may be the best so far, and yet not survive the selection.
  void assess(const S& state, int turn, double value, const Action* last) {
    const Outcome outcome = task_.outcome_of(state, turn, value);
    if (outcome.merit.beats(task_.best.merit())) [[unlikely]]
      keep_line(outcome, last != nullptr ? std::optional(*last) : std::nullopt);
  }

  [[gnu::noinline]] void keep_line(Outcome outcome, std::optional<Action> last) {
    tree_.hand_over_line(last ? &*last : nullptr, [&](std::span<const Action> line, int unchanged) {
      task_.best.offer(line, unchanged, outcome);
    });
  }

  // Offered children are assessed as leaves, so the last ones must become leaves too.
  void assess_finalists() {
    while (const std::optional<int> next = children_.next_after(turn_)) {
      descend(*next, std::clamp(options_.finalists, 1, width_), true);
      visit_leaves(nullptr);
    }
  }

  // Descending cannot be interrupted, so there must be time for it. A level that is not paced needs time too.
  bool can_descend(double children, double last_expansion) const {
    return task_.meter.left() > std::max(descent_cost_ * children, is_paced_ || KnowsCosts<S> ? 0 : last_expansion);
  }

  // Makes the best children of that turn the leaves.
  void descend(int turn, int width, bool is_final = false) {
    Shortlist<Action>& list = children_.at(turn);
    const std::span<const Candidate<Action>> chosen = list.narrow(width, options_.cap_at(width));
    dropped_ = list.dropped();
    const bool is_full = std::ssize(chosen) == width || (options_.cap == 0 && dropped_.capped > 0);
    was_narrow_ = was_narrow_ || (is_full && width < WidthFitter::kWidest && !is_final);
    values_.clear();
    for (const Candidate<Action>& child : chosen) values_.push_back(child.value);
    engine_.grow(turn, children_.longest(), chosen, tree_);
    tree_.grow(chosen, [&](auto visit) {
      children_.for_each_list([&](Shortlist<Action>& later) {
        if (&later != &list) std::for_each(later.candidates().begin(), later.candidates().end(), visit);
      });
    });
    list.clear();
    turn_ = turn;
  }

  // The most children that will be kept. It is needed before they are listed, for the bar.
  int planned_width(double work) const {
    const int width = options_.width > 0 ? options_.width : fitter_.forecast(task_.meter, work, ahead_from(turn_ + 1));
    return turn_ + 1 == task_.horizon ? std::clamp(options_.finalists, 1, width) : width;
  }

  int fitted_width(int expanded) {
    const double work = static_cast<double>(costs_.at(turn_)) * expanded;
    return fitter_.next_width(task_.meter, expanded, ahead_from(turn_ + 1), work);
  }

  // A game that outlasts what was expected may go on for an eighth as long again.
  LevelsAhead ahead_from(int turn) const {
    constexpr int kOvertimeDivisor = 8;
    const int expected = std::max(plan_.expected_end - turn, (turn - start_) / kOvertimeDivisor);
    LevelsAhead ahead = costs_.ahead(turn, std::clamp(task_.useful_turns() - turn, 0, expected));
    // If actions take several turns, a turn may have no states.
    if constexpr (TakesTurns<S>) ahead.total_cost *= levels_ / (turn_ - start_ + 1.0);
    ahead.total_cost /= plan_.share;
    return ahead;
  }

#ifndef AHC_BUNDLE
  [[gnu::cold]] void report_level(const TreeShape& shape) const {
    const auto [worst, best] = std::minmax_element(values_.begin(), values_.end());
    report_->add_level(turn_, {1.0 * tree_.leaf_count(), 1.0 * dropped_.duplicates, 1.0 * dropped_.capped, *best,
                               *best - *worst, 1.0 * shape.to_ancestor});
  }

  void warn_if_starved(int expanded) const {
    constexpr int kStarved = 4;
    static bool has_warned = false;
    if (expanded >= tree_.leaf_count() / kStarved || std::exchange(has_warned, true)) return;
    std::fprintf(stderr,
                 "warning: the beam had time for only %d of its %d states at depth %d. This depth is slower than the "
                 "earlier ones. Return its cost from the State's `int expansion_cost(int moves) const`\n",
                 expanded, tree_.leaf_count(), turn_);
  }

  void warn_if_long_past_answer() const {
    constexpr int kFewTurns = 50;
    static bool has_warned = FirstAnswerWins<S> || BoundsScore<S>;
    if (!task_.has_answer() || turn_ < 2 * task_.best.turns() + kFewTurns || std::exchange(has_warned, true)) return;
    std::fprintf(stderr,
                 "warning: the beam's best answer has %d turns, but it searched on until turn %d. If fewer turns are "
                 "always better, add `static constexpr bool kFirstAnswerWins = true;` to the State. Or add "
                 "`score_bound()`\n",
                 task_.best.turns(), turn_);
  }

  BeamReport* report_ = nullptr;
#endif

  Options options_;
  Task<S, E>& task_;
  PassPlan plan_;
  StateEngine engine_;
  LevelCosts<S> costs_;
  bool is_paced_;  // under a count of work, no level can be slower than planned
  WidthFitter fitter_;
  int start_;
  int turn_;
  int levels_ = 0;
  int width_ = 0;
  bool was_narrow_ = false;
  Dropped dropped_;                                                             // when the leaves were chosen
  std::conditional_t<TakesTurns<S>, NodeTree<Action>, LiveTree<Action>> tree_;  // the second is a quarter faster
  std::vector<double> values_;                                                  // by leaf
  std::vector<Action> actions_;
  Agenda<S> children_;
  double descent_cost_ = 0;  // for each candidate
};

}  // namespace ahc::search
