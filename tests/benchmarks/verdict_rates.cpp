// Prints the rates of false and true verdicts for docs/comparing.md, in percent. It takes over a minute.
#include <boost/math/distributions/students_t.hpp>
#include <cstdio>
#include <ctime>
#include <numeric>

#include "stats/simulated_gains.hpp"

namespace {

using namespace ahc;
using namespace ahc::simulated;

constexpr int kSamples = 10'000;
constexpr std::array kSizes{5, 6, 7, 8, 10, 13, 20, 50, 100, 500};
constexpr std::size_t kPairsOfDuel = 200;

bool has_students_verdict(const std::vector<double>& gains) {
  const auto count = static_cast<double>(gains.size());
  const double mean = std::accumulate(gains.begin(), gains.end(), 0.0) / count;
  double squares = 0;
  for (const double gain : gains) squares += (gain - mean) * (gain - mean);
  return std::abs(mean) >
         std::sqrt(squares / (count - 1) / count) * quantile(boost::math::students_t(count - 1), 0.975);
}

// Both tests get the same samples.
void print_rates(const char* name, const std::function<double(Rng&, int cases)>& gain) {
  std::printf("%-18s", name);
  for (const int cases : kSizes) {
    Rng rng(cases);
    int ours = 0;
    int students = 0;
    for (int i = 0; i < kSamples; ++i) {
      const std::vector<double> gains = sample(rng, [&](Rng& r) { return gain(r, cases); }, cases);
      ours += has_verdict(gains);
      students += has_students_verdict(gains);
    }
    std::printf(" %4.1f (%4.1f)", 100.0 * ours / kSamples, 100.0 * students / kSamples);
  }
  std::printf("\n");
}

void print_duels(const char* name, const Noise& gain) {
  Rng rng(1);
  int winners = 0;
  double pairs = 0;
  for (int i = 0; i < kSamples; ++i) {
    const SimulatedDuel duel = simulate_duel(rng, gain, kPairsOfDuel);
    winners += duel.winner.has_value();
    pairs += static_cast<double>(duel.gains.size());
  }
  std::printf("%-18s %5.1f, after %.0f pairs on average\n", name, 100.0 * winners / kSamples, pairs / kSamples);
}

void print_time(int cases) {
  constexpr int kCalls = 1000;
  Rng rng(1);
  std::vector<std::vector<double>> samples(kCalls);
  std::ranges::generate(samples,
                        [&] { return sample(rng, [](Rng& r) { return std::round(1000 * normal(r)); }, cases); });
  const std::clock_t start = std::clock();
  for (const auto& gains : samples) paired_gain(gains);
  std::printf("%d cases take %.3f ms\n", cases,
              1e3 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / kCalls);
}

}  // namespace

int main() {
  std::vector<NamedNoise> equal_means(kSymmetricNoises.begin(), kSymmetricNoises.end());
  equal_means.insert(equal_means.end(), {{"skewness 1", skewed}, {"skewness 2", very_skewed}});

  std::printf("Verdicts, with Student's t in brackets\n%-18s", "cases");
  for (const int cases : kSizes) std::printf(" %11d", cases);
  std::printf("\n");
  for (const NamedNoise& row : equal_means) print_rates(row.name, [&](Rng& rng, int) { return row.noise(rng); });
  print_rates("gain of 2.8 errors", [](Rng& rng, int cases) { return normal(rng) + 2.8 / std::sqrt(cases); });

  double worst = 0;
  for (int cases = 2; cases <= 500; ++cases) worst = std::max(worst, exact_rate_for_coins(cases));
  std::printf("+1 or -1, exactly, at the worst size up to 500: %.2f\n", 100 * worst);

  std::printf("\nWinners of duels of at most %zu pairs\n", kPairsOfDuel);
  for (const auto& [name, noise] : equal_means) print_duels(name, noise);
  print_duels("gain of 0.3 sd", [](Rng& rng) { return normal(rng) + 0.3; });
  print_duels("gain of 1 sd", [](Rng& rng) { return normal(rng) + 1; });

  std::printf("\nA stream of changes: pairs for each, kept without a gain, dropped with a gain\n");
  for (const double noise : {0.012, 0.012 * std::numbers::sqrt2}) {
    Rng rng(1);
    const auto [duel, fixed] = simulate_gates(rng, noise, 10 * kSamples);
    for (const auto& [name, gate] : {std::pair("duel", duel), std::pair("fixed", fixed)}) {
      std::printf("noise %.1f%%, %-5s %5.0f %5.2f %5.2f\n", 100 * noise, name, gate.pairs / gate.changes,
                  100.0 * gate.kept_without_gain / gate.changes, 100.0 * gate.dropped_with_gain / gate.changes);
    }
  }

  std::printf("\n");
  for (const int cases : {6, 12, 100, 2000}) print_time(cases);
}
