// Chokudai search: sweeps from the first depth to the last again and again, each time expanding the best `width`
// waiting states of each depth. It is a beam that widens for as long as the budget lasts. It keeps a small node for
// each state, never the state, and walks from one to the next. A unit of work is an action applied.
#pragma once

#include <cstddef>
#include <cstdint>
#include <queue>
#include <vector>

#include "core/tunables.hpp"
#include "search/internal/gate.hpp"
#include "search/play.hpp"
#include "search/walker.hpp"

namespace ahc::search {

struct Chokudai {
  static constexpr const char* kName = "chokudai";
  static constexpr const char* kSummary =
      "repeats narrow beams, each from the states that the earlier beams did not expand";

  int width = 1;
  int cap = 0;
  int nodes = 5'000'000;

  void declare(Tunables& tunables) {
    tunables.integer(width, "width", 1, 1'000'000, "states expanded at each depth in one sweep", Scale::kLog);
    tunables
        .integer(cap, "cap", 0, 1'000'000, "maximum number of states with the same key at one depth; 0 means no cap")
        .untuned();
    tunables
        .integer(nodes, "nodes", 1, 100'000'000, "stop after queueing this many states, to limit the memory",
                 Scale::kLog)
        .untuned();
  }

  template <State S, class E>
  void operator()(Task<S, E>& task) const;
};

template <State S, class E>
class ChokudaiRun {
 public:
  using Action = ActionOf<S>;

  ChokudaiRun(const Chokudai& options, Task<S, E>& task) : options_(options), task_(task), walker_(task) {}

  void run() {
    list_children(kRoot);
    for (bool expanded_any = true; expanded_any;) {
      expanded_any = false;
      for (std::size_t level = 0; level < levels_.size(); ++level) {
        for (int taken = 0; taken < options_.width && !levels_[level].waiting.empty();) {
          if (task_.meter.exhausted() || arrivals_ >= options_.nodes) return;
          taken += expand_best(level);
          expanded_any = true;
        }
      }
    }
  }

 private:
  static constexpr int kRoot = -1;

  struct Node {
    int parent;
    Action action;
  };

  struct Waiting {
    Candidate<Action> candidate;
    std::int64_t arrival;

    // A total order, so that the heaps of all standard libraries give the same search.
    bool operator<(const Waiting& other) const {
      if (candidate.value != other.candidate.value) return candidate.value < other.candidate.value;
      return arrival > other.arrival;
    }
  };

  // Level n holds the states after n + 1 actions.
  struct Level {
    std::priority_queue<Waiting> waiting;
    Gate gate;
  };

  // False if the best waiting state was passed over.
  bool expand_best(std::size_t level) {
    const Candidate<Action> best = levels_[level].waiting.top().candidate;
    levels_[level].waiting.pop();
    const int cap = Keyed<S> ? options_.cap : 0;
    if (levels_[level].gate.admit(best.likeness, Hashable<S>, cap) != Gate::Entry::kAdmitted) return false;
    const auto node = static_cast<int>(nodes_.size());
    nodes_.push_back({best.parent, best.action});
    walk_to(node, level);
    list_children(node);
    return true;
  }

  void walk_to(int node, std::size_t level) {
    route_.resize(level + 1, kRoot);
    std::size_t shared = level + 1;
    for (; node != kRoot && route_[shared - 1] != node; node = nodes_[node].parent) route_[--shared] = node;
    walker_.retreat_to(static_cast<int>(shared));
    for (; shared <= level; ++shared) walker_.advance(nodes_[route_[shared]].action);
  }

  void list_children(int node) {
    if (!walker_.can_improve()) return;
    const std::size_t level = walker_.depth();
    for (const Action action : walker_.actions()) {
      if (level == levels_.size()) levels_.emplace_back();
      const Candidate<Action> child{walker_.value_after(action), walker_.likeness_after(action), node, action};
      levels_[level].waiting.push({child, arrivals_++});
    }
  }

  Chokudai options_;
  Task<S, E>& task_;
  Walker<S, E> walker_;
  std::vector<Node> nodes_;
  std::vector<Level> levels_;
  std::vector<int> route_;  // by level, the nodes that lead to the walker
  std::int64_t arrivals_ = 0;
};

template <State S, class E>
void Chokudai::operator()(Task<S, E>& task) const {
  ChokudaiRun<S, E>(*this, task).run();
}

}  // namespace ahc::search
