// Beam search: keeps the best `width` states of each turn. With `hash()` it merges duplicates, and with `key()` it
// can cap the states that are alike. A unit of work is a state expanded, unless the State has `expansion_cost()`.
//
// A State with `offer_children()` ranks its children without applying them, and only those that are kept get applied.
// Any other has each child applied, to be evaluated and to see whether it is an answer.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdio>

#include "core/tunables.hpp"
#include "search/internal/beam_pass.hpp"
#include "search/label.hpp"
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
  Label name{};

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
  void operator()(Task<S, E>& task) const {
    constexpr bool kHasSomeOffers =
        requires { &S::offer_children; } || requires(S& state) { state.offer_children(Agenda<S>()); };
    static_assert(OffersChildren<S> || !kHasSomeOffers,
                  "the State needs `void offer_children(auto& children)`, with the &");
    static_cast<void>(&internal::kNotesReport<S>);
    const auto expected_end = static_cast<int>(std::ceil(reach * task.horizon));
    if (width == 0) return run_until_spent(task, expected_end);
    run(task, {.expected_end = expected_end});
  }

 private:
  template <State S, class E>
  PassResult run(Task<S, E>& task, const PassPlan& plan) const {
    if constexpr (Undoable<S>) {
      if (engine == Engine::kUndo) return BeamPass<Beam, S, E, UndoEngine<S>>(*this, task, plan).run();
    }
    return BeamPass<Beam, S, E, CopyEngine<S>>(*this, task, plan).run();
  }

  // A game may end sooner than expected, so a fitted beam makes further passes.
  template <State S, class E>
  void run_until_spent(Task<S, E>& task, int expected_end) const {
    constexpr int kMostPasses = 8;
    const bool is_whole_game = task.aim == Aim::kBestAnswer;
    const double too_little = 0.005 * task.meter.left();
    PassPlanner planner(expected_end, FirstAnswerWins<S> && is_whole_game, KnowsLength<S> && is_whole_game);
    for (int pass = 0; pass < kMostPasses; ++pass) {
      const double before = task.meter.left();
      const PassResult done = run(task, planner.plan());
      task.meter.read();
      const double left = task.meter.left();
      if (left <= too_little || !planner.plan_next(done, before - left, left)) return;
      if (planner.plan().start > 0 && !is_whole_game) return;
    }
  }
};

}  // namespace ahc::search
