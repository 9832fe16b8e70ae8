// How much of what tuned temperatures gain over hill climbing the automatic schedule gains. Temperatures are tuned on
// seeds from 1000, and all three are scored on seeds from 0. Usage: automatic_temperatures [STEPS] 2>/dev/null
#include <cstdio>
#include <string>

#include "landscapes.hpp"

namespace ahc::benchmarks {
namespace {

constexpr int kTuningSeeds = 10;
constexpr int kSeeds = 100;

template <class Problem>
double mean_score(const search::Anneal& schedule, std::int64_t steps, int first_seed, int seeds) {
  double sum = 0;
  for (int seed = first_seed; seed < first_seed + seeds; ++seed) {
    Context context{Budget::of_work(steps), Rng(~seed)};
    sum += annealed(schedule, Problem(Rng(seed)), context);
  }
  return sum / seeds;
}

// The grid of temperatures lies around `middle`.
template <class Problem>
void print_row(const char* name, double middle, std::int64_t steps) {
  search::Anneal tuned;
  double best = -std::numeric_limits<double>::infinity();
  for (const double factor : {0.125, 0.25, 0.5, 1.0, 2.0, 4.0}) {
    for (const double fall : {0.0, 0.25, 0.06, 0.01}) {
      const search::Anneal schedule{.hot = middle * factor, .cold = middle * factor * fall};
      const double score = mean_score<Problem>(schedule, steps, 1000, kTuningSeeds);
      if (score > best) best = score, tuned = schedule;
    }
  }
  const double climbed = mean_score<Problem>({.hot = 0}, steps, 0, kSeeds);
  const double gain = mean_score<Problem>(tuned, steps, 0, kSeeds) - climbed;
  const double automatic = mean_score<Problem>({.hot = kAuto}, steps, 0, kSeeds) - climbed;
  std::printf("| %s | %.2g to %.2g | %.3g | %.0f%% |\n", name, tuned.hot, tuned.cold, gain, 100 * automatic / gain);
  std::fflush(stdout);
}

}  // namespace
}  // namespace ahc::benchmarks

int main(int count, char** words) {
  using namespace ahc::benchmarks;
  const std::int64_t steps = count > 1 ? std::stoll(words[1]) : 5'000'000;
  std::puts("| Problem | Tuned temperatures | Their gain over hill climbing | The automatic schedule's share |");
  std::puts("|---|--:|--:|--:|");
  print_row<Tour>("A round trip", 3e-5, steps);
  print_row<GoodTour>("The same, from a local optimum", 3e-5, steps);
  print_row<Colouring>("Graph colouring", 0.5, steps);
  print_row<Cover>("Set cover", 0.7, steps);
  print_row<Spins>("A spin glass", 100, steps);
  print_row<StrictSpins>("The same, with large penalties", 100, steps);
  print_row<Bins>("Filling bins", 600, steps);
  print_row<Knapsack>("A knapsack", 600, steps);
  print_row<Chain>("Real-valued positions", 2e6, steps);
  print_row<Assignment>("Quadratic assignment", 3e7, steps);
}
