#include "stats/paired.hpp"

#include <boost/math/distributions/students_t.hpp>
#include <cmath>

namespace ahc {

std::string PairedGain::verdict() const {
  if (pairs == 0) return "no cases in common";
  if (ties == pairs) return "the same";
  if (!interval) return "too few cases";
  if (is_clearly_better()) return "better";
  return is_clearly_worse() ? "worse" : kNoClearDifference;
}

PairedGain paired_gain(std::span<const double> gains, double confidence) {
  PairedGain paired{.pairs = gains.size()};
  if (gains.empty()) return paired;
  const auto count = static_cast<double>(gains.size());
  for (const double gain : gains) {
    paired.mean += gain;
    paired.wins += gain > 0;
    paired.losses += gain < 0;
  }
  paired.ties = paired.pairs - paired.wins - paired.losses;
  paired.mean /= count;
  if (gains.size() < 2) return paired;

  double squares = 0;
  for (const double gain : gains) squares += (gain - paired.mean) * (gain - paired.mean);
  const double standard_error = std::sqrt(squares / (count - 1) / count);
  const double reach = standard_error * quantile(boost::math::students_t(count - 1), (1 + confidence) / 2);
  paired.interval = Interval{paired.mean - reach, paired.mean + reach};
  return paired;
}

}  // namespace ahc
