#include "stats/sequential_test.hpp"

#include <numeric>

namespace ahc {
namespace {

bool rules_out(std::span<const double> gains, double centre) {
  SequentialTest test;
  for (const double gain : gains) test.add(gain - centre);
  return test.winner().has_value();
}

// Bisects between a centre that is plausible and one that is not.
double edge_of_plausible(std::span<const double> gains, double inside, double outside) {
  constexpr int kHalvings = 60;
  for (int step = 0; step < kHalvings; ++step) {
    const double middle = std::midpoint(inside, outside);
    (rules_out(gains, middle) ? outside : inside) = middle;
  }
  return inside;
}

}  // namespace

void SequentialTest::add(double gain) {
  ++pairs_;
  sum_ += gain;
  sum_of_sizes_ += std::abs(gain);
  if (gain == 0) return;
  // A cap keeps the wealth finite; throwing money away never makes the test less valid.
  constexpr double kMostWealth = 1e100;
  const double scaled = gain / (sum_of_sizes_ / static_cast<double>(pairs_));
  for (std::size_t stake = 0; stake < kStakes.size(); ++stake) {
    const double won = std::tanh(kStakes[stake] * scaled);
    double& on_first = wealth_[stake];
    double& on_second = wealth_[kStakes.size() + stake];
    on_first = std::min(on_first * (1 + won), kMostWealth);
    on_second = std::min(on_second * (1 - won), kMostWealth);
  }
}

std::optional<Side> SequentialTest::winner() const {
  const Side leader = sum_ > 0 ? Side::kFirst : Side::kSecond;
  const auto bets = std::span(wealth_).subspan(leader == Side::kFirst ? 0 : kStakes.size(), kStakes.size());
  const double wealth = std::accumulate(bets.begin(), bets.end(), 0.0) / static_cast<double>(wealth_.size());
  if (sum_ == 0 || wealth * kErrorRate < 1) return std::nullopt;
  return leader;
}

std::optional<Interval> plausible_gains(std::span<const double> gains) {
  if (gains.empty()) return std::nullopt;
  const auto [lowest, highest] = std::minmax_element(gains.begin(), gains.end());
  const double reach = 10 * (*highest - *lowest) + std::abs(*highest) + 1;
  const double mean = std::accumulate(gains.begin(), gains.end(), 0.0) / static_cast<double>(gains.size());
  if (!rules_out(gains, mean - reach) || !rules_out(gains, mean + reach)) return std::nullopt;
  if (*lowest == *highest) return Interval{*lowest, *highest};
  return Interval{edge_of_plausible(gains, mean, mean - reach), edge_of_plausible(gains, mean, mean + reach)};
}

}  // namespace ahc
