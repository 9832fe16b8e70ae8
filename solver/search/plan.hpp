// What a tree search returns, and how it keeps the best line of play that it has seen.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <span>
#include <utility>
#include <vector>

namespace ahc::search {

template <class Action>
struct Plan {
  std::vector<Action> actions;
  std::int64_t score = 0;  // after the actions
  bool is_answer = false;

  bool operator==(const Plan&) const = default;
};

// Orders lines of play. Any that is complete beats any that is not; of the rest, the longer is nearer to an end.
struct Merit {
  static constexpr int kComplete = std::numeric_limits<int>::max();

  int reach = -1;  // the line's length, or kComplete
  std::int64_t score = 0;
  double value = 0;

  bool is_complete() const { return reach == kComplete; }

  bool beats(const Merit& other) const {
    if (reach != other.reach) return reach > other.reach;
    return score != other.score ? score > other.score : value > other.value;
  }
};

// Where a line of play ends up.
struct Outcome {
  Merit merit;
  std::int64_t score = 0;
  bool is_answer = false;
};

template <class Action>
class BestPlan {
 public:
  using Listener = std::function<void(const Plan<Action>&)>;

  // The listener, if any, hears of each better answer.
  explicit BestPlan(Listener listener = {}) : listener_(std::move(listener)) {}

  const Merit& merit() const { return merit_; }
  const Plan<Action>& plan() const { return plan_; }

  // Takes `line` if it is better, and says so. Its first `unchanged` actions are known to be those of plan(), and
  // only the rest are copied, so a search may improve at every step of a long game.
  bool offer(std::span<const Action> line, std::size_t unchanged, const Outcome& outcome) {
    if (!outcome.merit.beats(merit_)) return false;
    take(line, unchanged, outcome);
    return true;
  }

 private:
  [[gnu::noinline]] void take(std::span<const Action> line, std::size_t unchanged, const Outcome& outcome) {
    plan_.actions.erase(plan_.actions.begin() + unchanged, plan_.actions.end());
    for (const Action& action : line.subspan(unchanged)) plan_.actions.push_back(action);
    plan_.score = outcome.score;
    plan_.is_answer = outcome.is_answer;
    merit_ = outcome.merit;
    if (plan_.is_answer && listener_) listener_(plan_);
  }

  Plan<Action> plan_;
  Merit merit_;
  Listener listener_;
};

}  // namespace ahc::search
