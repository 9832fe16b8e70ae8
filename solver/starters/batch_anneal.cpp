// A starter for simulated annealing. It solves a small example: choose ten digits with a large sum.
// Replace the example with your problem. Then try `ahc batch --param hot=1,10,100` and `ahc tune`.
#include <array>
#include <iostream>
#include <string>

#include "ahc.hpp"

constexpr double kTimeLimit = 2;  // the judge's time limit, in seconds

// At temperature T, a loss of T is accepted one time in three. With kAuto, the loop chooses T and prints it.
const double kHot = ahc::param("hot", ahc::kAuto, 0.01, 1e4, "temperature at the start", ahc::Scale::kLog);
const double kCold = ahc::param("cold", 0.0, 0.01, 1e4, "temperature at the end", ahc::Scale::kLog);

struct Solution {
  std::array<int, 10> digits{};
  long long score = 0;  // Higher is better. To minimise a cost, use -cost.

  std::string text() const {
    std::string lines;
    for (const int digit : digits) lines += std::to_string(digit) + '\n';
    return lines;
  }
};

int main() {
  ahc::Context context = ahc::start(kTimeLimit);
  int n = 0;
  std::cin >> n;

  Solution current;
  Solution best = current;
  for (ahc::Annealing sa(context, kHot, kCold); sa.next();) {
    // Choose a change. Compute its gain before you apply it.
    sa.name_move("digit");  // for `ahc run --param report=yes`
    const int place = sa.rng().below(10);
    const int digit = sa.rng().below(10);
    const int gain = digit - current.digits[place];
    if (!sa.accepts(gain)) continue;

    current.digits[place] = digit;
    current.score += gain;
    if (current.score > best.score) {
      best = current;
      context.trace.offer(best.score, [&] { return best.text(); });  // for `ahc run --trace`
    }
  }
  std::cout << best.text();
}
