#include <gtest/gtest.h>

#include "strip/naive.hpp"
#include "tiles/strip/kernel_avx2.hpp"
#include "tiles/strip/rerouter.hpp"

namespace ahc::tiles::strip {
namespace {

// Some are below zero, as they are under noise.
std::vector<int> random_gains(const Input& input, Rng& rng) {
  std::vector<int> gains = input.points;
  for (int& gain : gains) gain += rng.between(-40, 40);
  return gains;
}

TEST(StripBeam, UnboundedEqualsBruteForceOnSmallWindows) {
  Rng rng(1);
  int improved = 0;
  for (int trial = 0; trial < 100; ++trial) {
    const Input input = naive::random_input(rng.between(1, 8), rng);
    const Floor floor(input);
    Rerouter rerouter(floor, fastest_kernel());
    Path path = naive::path_along(input, floor, naive::random_walk(input, rng));
    for (int round = 0; round < 25; ++round) {
      const Window window = naive::random_window(input.size, 4, rng);
      const std::vector<int> gains = random_gains(input, rng);
      const naive::Walk before = path.cells();
      rerouter.reroute(path, window, kExact, [&](Cell cell) { return gains[cell]; });
      ASSERT_EQ(naive::sum_over(path.cells(), gains), naive::best_within(input, before, window.area, gains));
      ASSERT_EQ(path.score(), naive::official_score(input, path));
      improved += int{path.cells() != before};
    }
  }
  EXPECT_GT(improved, 200);
}

TEST(StripBeam, EveryOrientationOfALargerWindowHasTheSameOptimum) {
  Rng rng(2);
  const Input input = generate_input(2, 14);
  const Floor floor(input);
  Rerouter rerouter(floor, fastest_kernel());
  Path path(floor);
  rerouter.reroute(path, {{0, 0, input.size, input.size}}, {50, UTurns::kAny},
                   [&](Cell cell) { return input.points[cell]; });
  for (int round = 0; round < 60; ++round) {
    const Rectangle area = naive::random_window(input.size, 10, rng).area;
    const std::vector<int> gains = random_gains(input, rng);
    const Path before = path;
    std::set<int> optima;
    for (const Direction right : kDirections) {
      for (const Direction down : kDirections) {
        if (is_horizontal(right) == is_horizontal(down)) continue;
        path = before;
        rerouter.reroute(path, {area, right, down}, kExact, [&](Cell cell) { return gains[cell]; });
        optima.insert(naive::sum_over(path.cells(), gains));
      }
    }
    ASSERT_EQ(optima.size(), 1U) << "round " << round;
  }
  EXPECT_GT(path.length(), 40);
}

TEST(StripBeam, ANarrowBeamNeverLosesOrBreaksThePath) {
  Rng rng(3);
  const Input input = naive::random_input(20, rng);
  const Floor floor(input);
  Rerouter rerouter(floor, fastest_kernel());
  Path path(floor);
  for (int round = 0; round < 1000; ++round) {
    const std::vector<int> gains = random_gains(input, rng);
    const int before = naive::sum_over(path.cells(), gains);
    const WindowEffort effort{rng.between(1, 6), rng.chance(0.5) ? UTurns::kAny : UTurns::kOnlyPresent};
    rerouter.reroute(path, naive::random_window(input.size, 11, rng), effort, [&](Cell cell) { return gains[cell]; });
    ASSERT_GE(naive::sum_over(path.cells(), gains), before);
    ASSERT_EQ(path.score(), naive::official_score(input, path));
  }
  EXPECT_GT(path.length(), 100);
}

}  // namespace
}  // namespace ahc::tiles::strip
