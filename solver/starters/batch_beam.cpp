// A beam search to start from. Its game is a toy, picking one digit a turn: replace the parts with the contest's.
// Then try `ahc batch --param width=1,100,0`.
#include <iostream>

#include "ahc.hpp"
#include "search/beam.hpp"

constexpr double kTimeLimit = 2;  // seconds; the judge's
constexpr int kTurns = 10;

const auto kWidth = ahc::param("width", 0, 0, 1'000'000, "states kept at each depth; 0 chooses it from the time left");

// What changes during a search. The beam copies it, so keep it small and leave the history to the beam.
struct State {
  using Action = int;
  int turn = 0;
  long long total = 0;

  long long score() const { return total; }  // higher is better: to minimise, return minus the cost
  bool is_answer() const { return turns_left() == 0; }
  int turns_left() const { return kTurns - turn; }

  void for_each_action(auto visit) const {
    for (Action digit = 0; digit < 10 && turns_left() > 0; ++digit) visit(digit);
  }

  // Each child's value, computed without making the move. A third argument, a hash, merges equal children.
  void offer_children(auto& children) const {
    for_each_action([&](Action digit) { children.offer(digit, total + digit); });
  }

  void apply(Action digit) {
    total += digit;
    ++turn;
  }
};

int main() {
  ahc::Context context = ahc::start(kTimeLimit);
  int n = 0;
  std::cin >> n;

  const auto plan = ahc::search::plan(ahc::search::Beam{.width = kWidth}, State{}, context);
  for (const State::Action digit : plan.actions) std::cout << digit << '\n';
}
