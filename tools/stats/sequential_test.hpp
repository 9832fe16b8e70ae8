// Which of two solvers is better, by a test that may look after every pair: a betting martingale (an e-process).
//
// A gambler starts with 1 and, on each gain g, multiplies it by 1 + tanh(stake * g / scale), where the scale depends on
// the sizes of the gains but not on their signs. If the solvers are equal, g is as likely as -g and each bet is fair,
// however heavy the tails. By Ville's inequality, the wealth then ever reaches 20 with probability at most 5%.
// The wealth is averaged over several stakes on each solver. O(1) a pair.
#pragma once

#include "stats/pairing.hpp"

namespace ahc {

enum class Side : std::uint8_t { kFirst, kSecond };

class SequentialTest {
 public:
  SequentialTest() { wealth_.fill(1); }

  // Above 0 if the first did better.
  void add(double gain);

  // Never the side that is behind on the mean.
  std::optional<Side> winner() const;

 private:
  // The last stakes everything, so eight wins without a loss decide, however uneven they are.
  static constexpr std::array kStakes{0.05, 0.12, 0.3, 0.75, std::numeric_limits<double>::infinity()};

  std::size_t pairs_ = 0;
  double sum_ = 0;
  double sum_of_sizes_ = 0;
  std::array<double, 2 * kStakes.size()> wealth_;  // on the first, then on the second
};

// As the duel itself decided.
std::optional<Side> winner_of_duel(std::span<const CaseGain> gains);

// Whether the mean gain is clearly below a margin. Both are shares of the score. The gambler bets on each gain being
// below the margin, with the stake that is best if the solvers are equal. If the true gain is the margin or more, the
// test says "below" with a probability of at most 5%.
class MarginTest {
 public:
  explicit MarginTest(double margin) : margin_(margin) {}

  void add(double gain);
  bool is_below() const { return has_reached_goal_; }

  // About how many more pairs this test or a SequentialTest needs, if the gains go on as they were.
  double pairs_to_go() const;

 private:
  double stake() const;

  double margin_;
  Mean gains_;
  Mean squares_;
  double log_wealth_ = 0;
  bool has_reached_goal_ = false;
};

// The gains that the test cannot rule out as the centre of `gains`: a 95% interval that holds whenever one stops.
// Nothing while there are too few pairs to rule out any.
std::optional<Interval> plausible_gains(std::span<const double> gains);

}  // namespace ahc
