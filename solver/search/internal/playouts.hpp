// What Monte Carlo and MCTS share: a game in which each turn gets an equal share of the budget left to try playouts,
// and then makes the next move of the best playout so far. With one player and no chance, the best playout can be
// repeated, so it says more than the mean does.
#pragma once

#include <vector>

#include "core/tunables.hpp"
#include "search/walker.hpp"

namespace ahc::search {

inline void declare_playout_noise(Tunables& tunables, double& noise) {
  tunables.real(noise, "noise", kLeastNoise, kMostNoise, "maximum random noise that a playout adds to a value",
                Scale::kLog);
}

template <State S, class E>
class Playouts {
 public:
  Playouts(Task<S, E>& task, double noise) : task_(task), walker_(task), noise_(noise) {}

  Walker<S, E>& walker() { return walker_; }

  // Calls explore() at each turn, with the walker at that turn's state. It tries playouts while turn_has_budget(), at
  // least one, and returns whether it has seen every line of play. A game that ends early is followed by another.
  template <class Explore>
  void run(Explore explore) {
    if (walker_.actions().empty()) return;
    while (!task_.meter.exhausted()) {
      if (walker_.actions().empty()) restart();
      turn_end_ = task_.meter.used() + task_.meter.left() / (task_.horizon - turn_);
      if (explore() && turn_ == 0) return;
      walker_.advance(best_line_[turn_++]);
    }
  }

  bool turn_has_budget() const { return task_.meter.used() < turn_end_ && !task_.meter.exhausted(); }

  // Plays on from the walker to the end, returns the value there, and takes the walker back to this turn's state.
  double play_out() {
    walker_.play_out(noise_);
    const Merit merit{walker_.merit().reach, 0, walker_.value()};
    if (merit.beats(best_merit_)) {
      best_merit_ = merit;
      best_line_.erase(best_line_.begin() + turn_, best_line_.end());
      best_line_.insert(best_line_.end(), walker_.line().begin() + turn_, walker_.line().end());
    }
    walker_.retreat_to(turn_);
    return merit.value;
  }

 private:
  void restart() {
    walker_.retreat_to(0);
    turn_ = 0;
    best_merit_ = {};
  }

  Task<S, E>& task_;
  Walker<S, E> walker_;
  double noise_;
  int turn_ = 0;
  double turn_end_ = 0;
  std::vector<ActionOf<S>> best_line_;
  Merit best_merit_;
};

}  // namespace ahc::search
