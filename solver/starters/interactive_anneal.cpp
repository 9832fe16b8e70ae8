// An interactive annealer to start from. Its game is a toy, saying one large digit a turn: replace the parts with the
// contest's. Then try `ahc batch --param hot=1,10,100` and `ahc tune`.
#include <algorithm>
#include <iostream>
#include <string>

#include "ahc.hpp"

constexpr double kTimeLimit = 2;  // seconds; the judge's
constexpr int kTurns = 10;

// In units of score: at temperature T, a change that loses T is accepted about one time in three.
const double kHot = ahc::param("hot", 10.0, 0.01, 1e4, "temperature at the start of a turn", ahc::Scale::kLog);
const double kCold = ahc::param("cold", 0.1, 0.01, 1e4, "temperature at the end of a turn", ahc::Scale::kLog);

int main() {
  ahc::Context context = ahc::start(kTimeLimit);
  std::string line;
  std::getline(std::cin, line);  // no further than the judge has written: waiting for more would be a deadlock

  for (int turn = 0; turn < kTurns; ++turn) {
    int current = 0;
    int best = current;
    // The turns that are left share the time equally.
    for (ahc::Annealing sa(context, kHot, kCold, 1.0 / (kTurns - turn)); sa.next();) {
      const int digit = sa.rng().below(10);
      const int gain = digit - current;  // higher is better: to minimise, take minus the change of the cost
      if (!sa.accepts(gain)) continue;
      current = digit;
      best = std::max(best, current);
    }
    std::cout << best << '\n' << std::flush;  // unless it is flushed, the judge never sees it
    std::getline(std::cin, line);
  }
}
