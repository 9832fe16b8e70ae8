// Plays uniformly random games and keeps the best. A unit of work is an action applied.
#pragma once

#include "core/tunables.hpp"
#include "search/play.hpp"
#include "search/walker.hpp"

namespace ahc::search {

struct Random {
  static constexpr const char* kName = "random";
  static constexpr const char* kSummary = "plays random games and keeps the best";

  int games = 0;

  void declare(Tunables& tunables) {
    tunables.integer(games, "games", 0, 1'000'000'000, "number of games; 0 plays until the budget ends").untuned();
  }

  template <State S, class E>
  void operator()(Task<S, E>& task) const {
    Walker walker(task);
    if (walker.actions().empty()) return;
    for (long long played = 0; (games == 0 || played < games) && !task.meter.exhausted(); ++played) {
      walker.retreat_to(0);
      for (auto actions = walker.actions(); !actions.empty() && !task.meter.exhausted(); actions = walker.actions()) {
        walker.advance(actions[task.rng.below(static_cast<int>(actions.size()))]);
      }
    }
  }
};

}  // namespace ahc::search
