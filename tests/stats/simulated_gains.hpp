// Seeded differences between two solvers, for the tests of verdicts and for benchmarks/verdict_rates.cpp.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <numbers>
#include <optional>
#include <vector>

#include "core/random.hpp"
#include "stats/pairing.hpp"
#include "stats/sequential_test.hpp"

namespace ahc::simulated {

using Noise = std::function<double(Rng&)>;

inline double exponential(Rng& rng) { return -std::log(1 - rng.unit()); }
inline double normal(Rng& rng) {
  const double radius = std::sqrt(2 * exponential(rng));
  return radius * std::cos(2 * std::numbers::pi * rng.unit());
}
inline double cauchy(Rng& rng) { return std::tan(std::numbers::pi * (rng.unit() - 0.5)); }
inline double coin(Rng& rng) { return rng.chance(0.5) ? 1 : -1; }
inline double whole(Rng& rng) { return std::round(normal(rng)); }
inline double mostly_tied(Rng& rng) { return rng.chance(0.9) ? 0 : normal(rng); }
inline double millionfold(Rng& rng) {
  const double scale = std::pow(10, 6 * rng.unit());
  return scale * normal(rng);
}
inline double log_normal_scores(Rng& rng) {
  const double ours = std::exp(2 * normal(rng));
  return ours - std::exp(2 * normal(rng));
}

struct NamedNoise {
  const char* name;
  double (*noise)(Rng&);
};

// What equal solvers give: a gain is as likely as its negative.
inline constexpr std::array<NamedNoise, 7> kSymmetricNoises{{{"normal", normal},
                                                             {"+1 or -1", coin},
                                                             {"whole numbers", whole},
                                                             {"90% ties", mostly_tied},
                                                             {"log-normal scores", log_normal_scores},
                                                             {"Cauchy", cauchy},
                                                             {"scales 1 to 10^6", millionfold}}};

// Unlike solvers with equal means. The skewness is 1 and 2.
inline double skewed(Rng& rng) { return exponential(rng) + exponential(rng) + exponential(rng) + exponential(rng) - 4; }
inline double very_skewed(Rng& rng) { return exponential(rng) - 1; }

inline std::vector<double> sample(Rng& rng, const Noise& gain, int cases) {
  std::vector<double> gains(cases);
  std::ranges::generate(gains, [&] { return gain(rng); });
  return gains;
}

inline bool has_verdict(const std::vector<double>& gains) {
  const PairedGain gain = paired_gain(gains);
  return gain.is_clearly_better() || gain.is_clearly_worse();
}

inline double verdict_rate(Rng& rng, const Noise& gain, int cases, int samples) {
  int verdicts = 0;
  for (int i = 0; i < samples; ++i) verdicts += has_verdict(sample(rng, gain, cases));
  return static_cast<double>(verdicts) / samples;
}

// Only the number of wins matters there, so the binomial distribution replaces a simulation.
inline double exact_rate_for_coins(int cases) {
  std::vector<double> gains(cases, -1);
  double rate = 0;
  double chance = std::exp2(-cases);
  for (int wins = 0; 2 * wins < cases; ++wins) {
    if (has_verdict(gains)) rate += 2 * chance;
    gains[wins] = 1;
    chance *= (cases - wins) / (wins + 1.0);
  }
  return rate;
}

struct SimulatedDuel {
  std::optional<Side> winner;
  std::vector<double> gains;
};

inline SimulatedDuel simulate_duel(Rng& rng, const Noise& gain, std::size_t most_pairs) {
  SequentialTest test;
  std::vector<double> gains;
  while (!test.winner() && gains.size() < most_pairs) test.add(gains.emplace_back(gain(rng)));
  return {test.winner(), gains};
}

}  // namespace ahc::simulated
