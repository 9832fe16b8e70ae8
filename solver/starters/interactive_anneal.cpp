// A starter for annealing in an interactive problem. It solves a small example: print a large digit in each turn.
// Replace the example with your problem. Then try `ahc batch --param hot=1,10,100` and `ahc tune`.
#include <algorithm>
#include <iostream>
#include <string>

#include "ahc.hpp"

constexpr double kTimeLimit = 2;  // the judge's time limit, in seconds
constexpr int kTurns = 10;

// At temperature T, a loss of T is accepted one time in three. With kAuto, the loop chooses T and prints it.
const double kHot = ahc::param("hot", ahc::kAuto, 0.01, 1e4, "temperature at the start of a turn", ahc::Scale::kLog);
const double kCold = ahc::param("cold", 0.0, 0.01, 1e4, "temperature at the end of a turn", ahc::Scale::kLog);

int main() {
  ahc::Context context = ahc::start(kTimeLimit);
  std::string line;
  std::getline(std::cin, line);  // Read only what the judge has sent. Otherwise both programs wait forever.

  for (int turn = 0; turn < kTurns; ++turn) {
    int current = 0;
    int best = current;
    // Each remaining turn gets an equal share of the time.
    for (ahc::Annealing sa(context, kHot, kCold, 1.0 / (kTurns - turn)); sa.next();) {
      const int digit = sa.rng().below(10);
      const int gain = digit - current;  // Higher is better. To minimise a cost, use old cost - new cost.
      if (!sa.accepts(gain)) continue;
      current = digit;
      best = std::max(best, current);
    }
    std::cout << best << '\n' << std::flush;  // always flush, or the judge receives nothing
    std::getline(std::cin, line);
  }
}
