// A starter for beam search. It solves a small example: choose one digit in each turn, for a large sum.
// Replace the example with your problem. Then try `ahc batch --param width=1,100,0`.
#include <iostream>

#include "ahc.hpp"
#include "search/beam.hpp"

constexpr double kTimeLimit = 2;  // the judge's time limit, in seconds
constexpr int kTurns = 10;

const auto kWidth = ahc::param("width", 0, 0, 1'000'000, "states kept at each depth; 0 chooses it from the time left");

// The data that changes with each move. The search copies it, so keep it small. Do not store past moves.
struct State {
  using Action = int;
  int turn = 0;
  long long total = 0;

  long long score() const { return total; }  // Higher is better. To minimise a cost, return -cost.
  bool is_answer() const { return turns_left() == 0; }
  int turns_left() const { return kTurns - turn; }

  void for_each_action(auto visit) const {
    for (Action digit = 0; digit < 10 && turns_left() > 0; ++digit) visit(digit);
  }

  // Gives the value after each move, without applying it. To merge equal states, pass a hash as a third argument.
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
