// The beam on States that offer their children, beside a beam as contestants specialise it by hand: an Euler tour in
// one array, a heap of the children kept, and a hash table. `result` is the score that each reaches.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "pyramid.hpp"
#include "search/beam.hpp"
#include "stamps.hpp"

namespace ahc::benchmarks {
namespace {

// It returns only the score, and ends at the first level with an answer.
template <class S>
class HandBeam {
 public:
  using Action = typename S::Action;

  HandBeam(const S& root, int width) : state_(root), width_(width) {}

  std::int64_t run() {
    state_.offer_children(*this);
    for (tour_ = {{{}, 0}}; !answer_; walk()) regrow();
    return *answer_;
  }

  void offer(Action action, double value) {
    if (value <= bar_) return;
    children_.push_back({value, leaf_, action});
    keep(static_cast<int>(children_.size()) - 1);
  }

  // A better duplicate takes the place of the first; the heap still ranks it by the older value until it is on top.
  void offer(Action action, double value, std::uint64_t hash) {
    if (value <= bar_) return;
    int& known = by_hash_[hash];
    if (known > 0 && children_[known - 1].parent != kDropped) {
      if (value > children_[known - 1].value) children_[known - 1] = {value, leaf_, action};
      return;
    }
    known = static_cast<int>(children_.size()) + 1;
    offer(action, value);
  }

 private:
  static constexpr int kDown = -1;
  static constexpr int kUp = -2;
  static constexpr int kDropped = -1;

  struct Step {
    Action action;
    int leaf;  // or kDown or kUp
  };
  struct Child {
    double value;
    int parent;
    Action action;
  };

  void keep(int child) {
    heap_.emplace_back(-children_[child].value, child);
    std::ranges::push_heap(heap_);
    if (std::ssize(heap_) <= width_) return;
    std::ranges::pop_heap(heap_);
    const auto [rank, worst] = heap_.back();
    heap_.pop_back();
    if (-rank < children_[worst].value) return keep(worst);
    children_[worst].parent = kDropped;
    bar_ = -heap_.front().first;
  }

  void regrow() {
    by_parent_.resize(width_);
    for (const auto& [rank, child] : heap_) by_parent_[children_[child].parent].push_back(children_[child].action);
    int leaves = 0;
    const bool is_root = depth_++ == 0;
    next_tour_.clear();
    for (const Step& step : tour_) {
      if (step.leaf >= 0 && !is_root) next_tour_.push_back({step.action, kDown});
      if (step.leaf >= 0) {
        for (const Action action : by_parent_[step.leaf]) next_tour_.push_back({action, leaves++});
        by_parent_[step.leaf].clear();
      }
      if (step.leaf == kDown) {
        next_tour_.push_back(step);
      } else if (next_tour_.back().leaf == kDown) {
        next_tour_.pop_back();
      } else if (!is_root) {
        next_tour_.push_back({step.action, kUp});
      }
    }
    tour_.swap(next_tour_);
    apply_trunk();
  }

  // An edge that opens the tour and closes only at its end is common to all leaves.
  void apply_trunk() {
    if (depth_ % kLevelsPerTrunk != 0) return;
    int trunk = 0;
    while (tour_[trunk].leaf == kDown) ++trunk;
    const auto last_leaf = std::find_if(tour_.rbegin(), tour_.rend(), [](const Step& step) { return step.leaf >= 0; });
    for (int at = trunk, depth = trunk; at < tour_.rend() - last_leaf; ++at) {
      depth += (tour_[at].leaf == kDown) - (tour_[at].leaf == kUp);
      trunk = std::min(trunk, depth);
    }
    for (int at = 0; at < trunk; ++at) state_.apply(tour_[at].action);
    tour_.erase(tour_.end() - trunk, tour_.end());
    tour_.erase(tour_.begin(), tour_.begin() + trunk);
  }

  void walk() {
    children_.clear();
    heap_.clear();
    by_hash_.clear();
    bar_ = std::numeric_limits<double>::lowest();
    for (const Step& step : tour_) {
      if (step.leaf != kUp) undos_.push_back(state_.apply(step.action));
      if (step.leaf == kDown) continue;
      leaf_ = step.leaf;
      if (leaf_ >= 0 && state_.is_answer()) answer_ = std::max(answer_, std::optional(state_.score()));
      if (leaf_ >= 0 && !state_.is_answer()) state_.offer_children(*this);
      state_.undo(undos_.back());
      undos_.pop_back();
    }
  }

  static constexpr int kLevelsPerTrunk = 16;

  S state_;
  int width_;
  int depth_ = 0;
  int leaf_ = 0;
  double bar_ = std::numeric_limits<double>::lowest();
  std::vector<Step> tour_;
  std::vector<Step> next_tour_;
  std::vector<search::UndoOf<S>> undos_;
  std::vector<Child> children_;
  std::vector<std::pair<double, int>> heap_;  // the worst is on top
  std::vector<std::vector<Action>> by_parent_;
  search::Tally by_hash_;
  std::optional<std::int64_t> answer_;
};

template <class S>
void by_hand(benchmark::State& run, const S& root, int width) {
  for ([[maybe_unused]] const auto iteration : run)
    run.counters["result"] = static_cast<double>(HandBeam(root, width).run());
}

template <class S>
void by_library(benchmark::State& run, const S& root, int width) {
  for ([[maybe_unused]] const auto iteration : run) {
    Context context{Budget::of_seconds(1000)};
    run.counters["result"] = static_cast<double>(search::plan(search::Beam{.width = width}, root, context).score);
  }
}

const Stamps::Input kStampsInput(0);

BENCHMARK_CAPTURE(by_hand, pyramid, Pyramid(0), 1000)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(by_library, pyramid, Pyramid(0), 1000)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(by_hand, stamps, Stamps(kStampsInput), 5000)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(by_library, stamps, Stamps(kStampsInput), 5000)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace ahc::benchmarks
