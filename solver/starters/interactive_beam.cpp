// An interactive beam search to start from. Its game is a toy, saying one digit a turn: replace the parts with the
// contest's. Then try `ahc batch --param depth=1,3,5`.
#include <cstdint>
#include <iostream>
#include <string>

#include "ahc.hpp"
#include "search/beam.hpp"

constexpr double kTimeLimit = 2;  // seconds; the judge's
constexpr int kTurns = 10;

const auto kWidth = ahc::param("width", 0, 0, 1'000'000, "states kept at each depth; 0 chooses it from the time left");
const auto kDepth = ahc::param("depth", 3, 1, 100, "moves to look ahead at each turn");

// What changes during a search. The beam copies it, so keep it small and leave the history to the beam.
struct State {
  using Action = int;
  int turn = 0;
  long long total = 0;

  long long score() const { return total; }  // higher is better: to minimise, return minus the cost
  bool is_answer() const { return turns_left() == 0; }
  std::int32_t turns_left() const { return kTurns - turn; }  // as choose() takes it, even if you redefine int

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
  std::string line;
  std::getline(std::cin, line);  // no further than the judge has written: waiting for more would be a deadlock

  const ahc::search::Beam beam{.width = kWidth};
  State state;
  while (const auto digit = ahc::search::choose(beam, state, context, {kDepth, state.turns_left()})) {
    std::cout << *digit << '\n' << std::flush;  // unless it is flushed, the judge never sees it
    state.apply(*digit);
    std::getline(std::cin, line);
  }
}
