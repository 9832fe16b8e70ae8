// Fisher's paired permutation test, for a sample whose size was fixed beforehand.
//
// If two solvers are equal, each gain is as likely as its negative, whatever the scores look like. The test asks how
// often flipping the signs of some gains gives so large a mean. The centres that it cannot rule out lie between two
// quantiles of the means of the gains' subsets (Hartigan's typical values). O(n log n).
#pragma once

#include <optional>
#include <span>

namespace ahc {

struct Interval {
  double low = 0;
  double high = 0;
};

// A 95% interval for the mean, whatever the order of `gains`. Nothing for fewer than six: five wins of five, by either
// side, happen by chance once in 16.
std::optional<Interval> sign_flip_interval(std::span<const double> gains);

}  // namespace ahc
