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

struct GateRecord {
  int changes = 0;
  double pairs = 0;
  int kept_without_gain = 0;
  int dropped_with_gain = 0;

  void add(double true_gain, std::size_t pairs_used, bool is_kept) {
    ++changes;
    pairs += static_cast<double>(pairs_used);
    kept_without_gain += is_kept && true_gain <= 0;
    dropped_with_gain += !is_kept && true_gain > 0;
  }
};

// Half of the changes are neutral, 35% lose 0.3%, and 15% gain 0.1% to 1%. Each meets a duel with a margin of 0.1%, and
// a test on 2,000 cases that knows the noise of a difference. Returns their records, in that order.
inline std::pair<GateRecord, GateRecord> simulate_gates(Rng& rng, double noise, int changes) {
  constexpr std::size_t kFixedCases = 2000;
  constexpr std::size_t kMostPairs = 5000;
  std::pair<GateRecord, GateRecord> records;
  for (int change = 0; change < changes; ++change) {
    const double kind = rng.unit();
    const double true_gain = kind >= 0.85 ? 0.001 + 0.009 * rng.unit() : -0.003 * (kind >= 0.5);
    SequentialTest test;
    MarginTest margin(0.001);
    std::size_t pairs = 0;
    while (!test.winner() && !margin.is_below() && pairs < kMostPairs) {
      // As in a real duel, a round is played to its end.
      for (const std::size_t end = std::min(pairs + std::max<std::size_t>(2, pairs / 50), kMostPairs); pairs < end;
           ++pairs) {
        const double gain = true_gain + noise * normal(rng);
        if (!test.winner()) test.add(gain);
        margin.add(gain);
      }
    }
    records.first.add(true_gain, pairs, test.winner() == Side::kFirst);
    records.second.add(true_gain, kFixedCases, true_gain / noise * std::sqrt(kFixedCases) + normal(rng) > 1.96);
  }
  return records;
}

}  // namespace ahc::simulated
