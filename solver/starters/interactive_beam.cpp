// A starter for beam search in an interactive problem. It solves a small example: print a large digit in each turn.
// Replace the example with your problem. Then try `ahc batch --param depth=1,3,5`.
#include <cstdint>
#include <iostream>
#include <string>

#include "ahc.hpp"
#include "search/beam.hpp"

constexpr double kTimeLimit = 2;  // the judge's time limit, in seconds
constexpr int kTurns = 10;

const auto kWidth = ahc::param("width", 0, 0, 1'000'000, "states kept at each depth; 0 chooses it from the time left");
const auto kDepth = ahc::param("depth", 3, 1, 100, "moves to look ahead at each turn");

// The data that changes with each move. The search copies it, so keep it small. Do not store past moves.
struct State {
  using Action = int;
  int turn = 0;
  long long total = 0;

  long long score() const { return total; }  // Higher is better. To minimise a cost, return -cost.
  bool is_answer() const { return turns_left() == 0; }
  std::int32_t turns_left() const { return kTurns - turn; }  // int32_t also works with #define int long long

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
  std::string line;
  std::getline(std::cin, line);  // Read only what the judge has sent. Otherwise both programs wait forever.

  const ahc::search::Beam beam{.width = kWidth};
  State state;
  while (const auto digit = ahc::search::choose(beam, state, context, {kDepth, state.turns_left()})) {
    std::cout << *digit << '\n' << std::flush;  // always flush, or the judge receives nothing
    state.apply(*digit);
    std::getline(std::cin, line);
  }
}
