// Steps a second with two kinds of fast move, and the best solution kept: a loop as contestants write it by hand,
// beside ahc::Annealing and anneal(). Each run goes by the clock, with the same temperatures.
#include <benchmark/benchmark.h>

#include "ahc.hpp"
#include "landscapes.hpp"

namespace ahc::benchmarks {
namespace {

constexpr double kSeconds = 0.2;
constexpr double kFall = 0.1;  // cold over hot

struct Xorshift {
  std::uint64_t state = 88172645463325252;

  std::uint64_t bits() {
    state ^= state << 7;
    return state ^= state >> 9;
  }
  int below(int count) { return static_cast<int>((bits() >> 32) * count >> 32); }
};

// Only a peak is copied, as in anneal().
template <int Kind, class Problem>
[[gnu::always_inline]] inline void try_move(Problem& now, Problem& best, auto& rng, double threshold) {
  auto gain = now.template gain<Kind>(rng);
  if (!gain || static_cast<double>(*gain) < threshold) return;
  if (now.total > best.total && *gain < 0) best = now;
  now.template make<Kind>();
  now.total += *gain;
}

// Each returns the best score, and charges its steps to the budget.
template <class Problem>
double by_hand(const Problem& start, double hot, Context& context) {
  static const auto logarithms = [] {
    std::array<double, 1 << 12> table{};
    for (std::size_t index = 0; index < table.size(); ++index) table[index] = std::log((index + 0.5) / table.size());
    return table;
  }();
  Xorshift rng;
  Problem now = start;
  Problem best = start;
  double temperature = hot;
  std::int64_t step = 0;
  for (;; ++step) {
    if (step % 1024 == 0) {
      const double progress = context.budget.progress();
      if (progress >= 1) break;
      temperature = hot * std::pow(kFall, progress);
    }
    const std::uint64_t draw = rng.bits();
    const double threshold = temperature * logarithms[draw % logarithms.size()];
    draw >> 63 == 0 ? try_move<0>(now, best, rng, threshold) : try_move<1>(now, best, rng, threshold);
  }
  context.budget.spend(step);
  return static_cast<double>(std::max(best.total, now.total));
}

template <class Problem>
double by_loop(const Problem& start, double hot, Context& context) {
  Problem now = start;
  Problem best = start;
  for (Annealing sa(context, hot, hot * kFall); sa.next();) {
    sa.rng().chance(0.5) ? try_move<0>(now, best, sa.rng(), sa.threshold())
                         : try_move<1>(now, best, sa.rng(), sa.threshold());
  }
  return static_cast<double>(std::max(best.total, now.total));
}

template <class Problem>
double by_anneal(const Problem& start, double hot, Context& context) {
  return annealed({.hot = hot, .cold = hot * kFall}, start, context);
}

template <class Problem>
void steps(benchmark::State& run, double (*anneal)(const Problem&, double, Context&), double hot) {
  const Problem problem(Rng(0));
  std::int64_t steps = 0;
  for ([[maybe_unused]] const auto iteration : run) {
    Context context{Budget::of_seconds(kSeconds)};
    run.counters["score"] = anneal(problem, hot, context);
    steps += context.budget.work_done();
  }
  run.SetItemsProcessed(steps);
}

#define THREE_WAYS(Problem, hot)                                                  \
  BENCHMARK_CAPTURE(steps, Problem##_hand, by_hand<Problem>, hot)->Iterations(1); \
  BENCHMARK_CAPTURE(steps, Problem##_loop, by_loop<Problem>, hot)->Iterations(1); \
  BENCHMARK_CAPTURE(steps, Problem##_anneal, by_anneal<Problem>, hot)->Iterations(1)

THREE_WAYS(Spins, 100);
THREE_WAYS(Bins, 600);
THREE_WAYS(Knapsack, 600);
THREE_WAYS(Colouring, 0.5);
THREE_WAYS(Tour, 3e-5);

}  // namespace
}  // namespace ahc::benchmarks
