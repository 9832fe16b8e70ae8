// Flat Monte Carlo: at each turn, playouts after every action in rotation. A unit of work is an action applied.
#pragma once

#include <cstddef>
#include <vector>

#include "core/tunables.hpp"
#include "search/internal/playouts.hpp"
#include "search/play.hpp"

namespace ahc::search {

struct MonteCarlo {
  static constexpr const char* kName = "monte-carlo";
  static constexpr const char* kSummary = "runs playouts after every action, and follows the best playout";

  double noise = kMostNoise;

  void declare(Tunables& tunables) { declare_playout_noise(tunables, noise); }

  template <State S, class E>
  void operator()(Task<S, E>& task) const {
    Playouts playouts(task, noise);
    std::vector<ActionOf<S>> actions;
    playouts.run([&] {
      const auto listed = playouts.walker().actions();
      actions.assign(listed.begin(), listed.end());
      std::size_t tried = 0;
      do {
        playouts.walker().advance(actions[tried++ % actions.size()]);
        playouts.play_out();
      } while (playouts.turn_has_budget());
      return false;
    });
  }
};

}  // namespace ahc::search
