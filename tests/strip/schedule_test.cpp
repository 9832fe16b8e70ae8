#include "tiles/strip/schedule.hpp"

#include <gtest/gtest.h>

#include "strip/naive.hpp"
#include "tiles/strip/pass.hpp"

namespace ahc::tiles::strip {
namespace {

TEST(StripSchedule, WidensWithTheWorkForEachCell) {
  const auto fitted = [](std::int64_t work, int cells) { return Schedule{}.fitted_to(Budget::of_work(work), cells); };
  EXPECT_LT(fitted(10'000, 2500).columns, fitted(2'000'000, 2500).columns);
  EXPECT_LT(fitted(10'000, 2500).beam, fitted(2'000'000, 2500).beam);
  EXPECT_EQ(fitted(2'000'000, 2500).columns, fitted(20'000'000, 25'000).columns);
  EXPECT_GE(fitted(0, 1'000'000).columns, kFewestColumns);
  EXPECT_LE(fitted(std::int64_t{1} << 60, 1).columns, kMostColumns);
}

TEST(StripSchedule, KeepsWhatTheUserSet) {
  const Schedule fitted = Schedule{.columns = 9, .beam = 77, .noise_from = 5}.fitted_to(Budget::of_work(1000), 100);
  EXPECT_EQ(fitted.columns, 9);
  EXPECT_EQ(fitted.beam, 77);
  EXPECT_EQ(fitted.noise_from, 5);
}

TEST(StripSchedule, NoiseFallsAndThenStops) {
  const Schedule schedule{.noise_from = 40, .noise_to = 10, .polish = 0.1};
  EXPECT_DOUBLE_EQ(schedule.noise_at(0).spread, 40);
  EXPECT_GT(schedule.noise_at(0.3).spread, schedule.noise_at(0.6).spread);
  EXPECT_NEAR(schedule.noise_at(0.899).spread, 10, 0.1);
  EXPECT_TRUE(schedule.noise_at(0.901).is_silent());
}

TEST(StripPass, CoversTheFloorAndStaysOnIt) {
  Rng rng(1);
  for (int trial = 0; trial < 200; ++trial) {
    const Floor floor(generate_input(trial, rng.between(1, 40)));
    const PassShape shape{rng.between(2, kMostColumns), rng.between(2, 30), rng.chance(0.5)};
    std::vector<Window> windows = lay_out_pass(floor, shape, rng);
    for (const Window& window : windows) {
      ASSERT_EQ(window.columns(), std::min(shape.columns, floor.size));
      ASSERT_LE(window.area.top + window.area.height, floor.size);
      ASSERT_LE(window.area.left + window.area.width, floor.size);
    }
    for (Cell cell = 0; cell < floor.cells(); ++cell) {
      ASSERT_TRUE(std::ranges::any_of(windows, [&](const Window& window) { return window.contains(floor, cell); }));
    }
    arrange_outward(windows, floor);
    ASSERT_TRUE(windows.front().contains(floor, floor.start));
  }
}

}  // namespace
}  // namespace ahc::tiles::strip
