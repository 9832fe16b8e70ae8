#include "stats/sequential_test.hpp"

#include <numeric>

namespace ahc {
namespace {

constexpr double kErrorRate = 0.05;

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

// The limit on the stake leaves room for a rare gain of 5%, so a row of ties does not end the test at once.
double MarginTest::stake() const {
  constexpr double kRareGain = 0.05;
  const double mean = gains_.value().value_or(0);
  if (margin_ == 0) return 0;
  return margin_ / std::max(squares_.value().value_or(0) - mean * mean, margin_ * std::max(kRareGain, 2 * margin_));
}

void MarginTest::add(double gain) {
  constexpr double kLeastKept = 0.01;  // so that one huge gain does not end the betting for ever
  constexpr double kMostWon = 2;       // so that one huge loss, which shows that huge gains may come, decides nothing
  log_wealth_ += std::log(std::clamp(1 + stake() * (margin_ - gain), kLeastKept, kMostWon));
  has_reached_goal_ |= log_wealth_ >= -std::log(kErrorRate);
  gains_.add(gain);
  squares_.add(gain * gain);
}

// A SequentialTest divides its wealth among ten bets.
double MarginTest::pairs_to_go() const {
  const double mean = gains_.value().value_or(0);
  const double variance = squares_.value().value_or(0) - mean * mean;
  const double for_winner =
      2 * std::log(10 / kErrorRate) * variance / (mean * mean) - static_cast<double>(gains_.count);
  const double growth = stake() * (margin_ - mean - stake() * variance / 2);
  const double for_margin = growth > 0 ? (-std::log(kErrorRate) - log_wealth_) / growth : INFINITY;
  return std::max(std::fmin(for_winner, for_margin), 0.1 * static_cast<double>(gains_.count));
}

std::optional<Side> winner_of_duel(std::span<const CaseGain> gains) {
  SequentialTest test;
  for (std::size_t pair = 0; pair < gains.size() && !test.winner(); ++pair) test.add(gains[pair].gain);
  return test.winner();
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
