// Depth-first search that tries the best-valued action first. A dive that has stopped improving is given up, and the
// next starts from a point on the best plan, with noise in the order. A unit of work is an action applied.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/tunables.hpp"
#include "search/play.hpp"
#include "search/walker.hpp"

namespace ahc::search {

struct Dfs {
  static constexpr const char* kName = "dfs";
  static constexpr const char* kSummary =
      "depth-first search, best action first; restarts from points on the best plan";

  int patience = 10'000;
  double noise = 1;

  void declare(Tunables& tunables) {
    tunables
        .integer(patience, "patience", 0, 1'000'000'000, "restart after this many steps without a gain; 0 means never")
        .untuned();
    tunables.real(noise, "noise", kLeastNoise, kMostNoise,
                  "maximum random noise that is added to a value after a restart", Scale::kLog);
  }

  template <State S, class E>
  void operator()(Task<S, E>& task) const;
};

template <State S, class E>
class DfsRun {
 public:
  using Action = ActionOf<S>;

  DfsRun(const Dfs& options, Task<S, E>& task) : options_(options), task_(task), walker_(task) {}

  void run() {
    if (dive(0)) return;
    while (!task_.meter.exhausted()) {
      const int depth = restart_depth();
      walker_.return_to_best(depth);
      task_.meter.spend();  // a dive from the end of a game spends nothing
      if (dive(options_.noise) && depth == 0) return;
    }
  }

 private:
  struct Branch {
    double value;
    int depth;
    Action action;
  };

  // Restarts move from the plan's start to its end as the budget goes, because a change spoils all that follows it.
  int restart_depth() {
    const auto length = static_cast<int>(task_.best.plan().actions.size());
    return static_cast<int>(task_.meter.progress() * length);
  }

  // True if it saw everything below the walker.
  bool dive(double noise) {
    untried_.clear();
    push_branches(noise);
    Merit record = walker_.merit();
    for (std::int64_t idle_steps = 0; !untried_.empty(); ++idle_steps) {
      if (task_.meter.exhausted() || (options_.patience > 0 && idle_steps > options_.patience)) return false;
      const Branch branch = untried_.back();
      untried_.pop_back();
      walker_.retreat_to(branch.depth);
      walker_.advance(branch.action);
      push_branches(noise);
      if (const Merit merit = walker_.merit(); merit.beats(record)) {
        record = merit;
        idle_steps = 0;
      }
    }
    return true;
  }

  // The best goes on top; of equals, the first listed.
  void push_branches(double noise) {
    if (!walker_.can_improve()) return;
    const std::size_t first = untried_.size();
    for (const Action action : walker_.actions()) {
      untried_.push_back({walker_.noisy_value_after(action, noise), walker_.depth(), action});
      for (std::size_t at = untried_.size() - 1; at > first && untried_[at].value <= untried_[at - 1].value; --at) {
        std::swap(untried_[at], untried_[at - 1]);
      }
    }
  }

  Dfs options_;
  Task<S, E>& task_;
  Walker<S, E> walker_;
  std::vector<Branch> untried_;
};

template <State S, class E>
void Dfs::operator()(Task<S, E>& task) const {
  DfsRun<S, E>(*this, task).run();
}

}  // namespace ahc::search
