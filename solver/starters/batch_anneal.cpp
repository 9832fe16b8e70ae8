// An annealer to start from. Its problem is a toy, making ten digits large: replace the parts with the contest's.
// Then try `ahc batch --param hot=1,10,100` and `ahc tune`.
#include <array>
#include <iostream>
#include <sstream>
#include <string>

#include "ahc.hpp"

constexpr double kTimeLimit = 2;  // seconds; the judge's

// In units of score: at temperature T, a change that loses T is accepted about one time in three.
const double kHot = ahc::param("hot", 10.0, 0.01, 1e4, "temperature at the start", ahc::Scale::kLog);
const double kCold = ahc::param("cold", 0.1, 0.01, 1e4, "temperature at the end", ahc::Scale::kLog);

struct Solution {
  std::array<int, 10> digits{};
  long long score = 0;  // higher is better: to minimise, keep minus the cost

  std::string text() const {
    std::ostringstream lines;
    for (const int digit : digits) lines << digit << '\n';
    return lines.str();
  }
};

int main() {
  ahc::Context context = ahc::start(kTimeLimit);
  int n = 0;
  std::cin >> n;

  Solution current;
  Solution best = current;
  for (ahc::Annealing sa(context, kHot, kCold); sa.next();) {
    // Think of a change, and compute its gain without making it.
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
