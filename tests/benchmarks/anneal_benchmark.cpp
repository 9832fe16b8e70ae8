// Steps a second with a move of O(1): a loop as contestants write it by hand, beside ahc::Annealing and anneal().
// Each run goes by the clock, with the same temperatures.
#include <benchmark/benchmark.h>

#include <array>
#include <cmath>
#include <cstdint>
#include <optional>

#include "ahc.hpp"
#include "search/anneal.hpp"

namespace ahc::benchmarks {
namespace {

constexpr double kSeconds = 0.2;
constexpr double kHot = 100;
constexpr double kCold = 10;

// Signs on a ring. Neighbours with equal signs gain their bond, which may be negative.
struct Ring {
  static constexpr int kSize = 1024;
  std::array<int, kSize> bonds{};  // each times the signs at its ends
  std::int64_t total = 0;

  Ring() {
    Rng rng;
    for (int& bond : bonds) bond = rng.between(-100, 100);
    total = recomputed_score();
  }

  std::int64_t score() const { return total; }
  std::int64_t recomputed_score() const {
    std::int64_t sum = 0;
    for (const int bond : bonds) sum += bond;
    return sum;
  }
  int gain_of(unsigned at) const { return -2 * (bonds[at] + bonds[(at + 1) % kSize]); }
  void flip(unsigned at) {
    total += gain_of(at);
    bonds[at] *= -1;
    bonds[(at + 1) % kSize] *= -1;
  }
};

std::int64_t by_hand(Ring& ring) {
  static const auto logarithms = [] {
    std::array<double, 1 << 12> table{};
    for (std::size_t index = 0; index < table.size(); ++index) table[index] = std::log((index + 0.5) / table.size());
    return table;
  }();
  std::uint64_t bits = 88172645463325252;
  const auto xorshift = [&] {
    bits ^= bits << 7;
    return bits ^= bits >> 9;
  };
  const double start = elapsed_seconds();
  double temperature = kHot;
  for (std::int64_t step = 0;; ++step) {
    if (step % 1024 == 0) {
      const double progress = (elapsed_seconds() - start) / kSeconds;
      if (progress >= 1) return step;
      temperature = kHot * std::pow(kCold / kHot, progress);
    }
    const unsigned at = xorshift() % Ring::kSize;
    if (ring.gain_of(at) >= temperature * logarithms[xorshift() % logarithms.size()]) ring.flip(at);
  }
}

std::int64_t by_loop(Ring& ring) {
  Context context{Budget::of_seconds(kSeconds)};
  for (Annealing sa(context, kHot, kCold); sa.next();) {
    const int at = sa.rng().below(Ring::kSize);
    if (sa.accepts(ring.gain_of(at))) ring.flip(at);
  }
  return context.budget.work_done();
}

struct Flip {
  int at = 0;

  std::optional<std::int64_t> propose(const Ring& ring, Rng& rng, double /*threshold*/) {
    at = rng.below(Ring::kSize);
    return ring.gain_of(at);
  }
  void apply(Ring& ring) const { ring.flip(at); }
};

// Unlike the two loops, this also keeps the best solution and counts its moves.
std::int64_t by_anneal(Ring& ring) {
  Context context{Budget::of_seconds(kSeconds)};
  ring = search::anneal({.hot = kHot, .cold = kCold}, ring, context, search::Kind{"flip", 1, Flip{}});
  return context.budget.work_done();
}

void steps(benchmark::State& run, std::int64_t (*anneal)(Ring&)) {
  std::int64_t steps = 0;
  for ([[maybe_unused]] const auto iteration : run) {
    Ring ring;
    steps += anneal(ring);
    run.counters["score"] = static_cast<double>(ring.score());
  }
  run.SetItemsProcessed(steps);
}

BENCHMARK_CAPTURE(steps, hand, by_hand)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(steps, loop, by_loop)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(steps, anneal, by_anneal)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace ahc::benchmarks
