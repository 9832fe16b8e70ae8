// The strip search's parts, on a path that it has already made good. The argument is the window's width, or the floor's
// size. `of_copy` is the guide's speed as a share of that of a plain copy of the same tables.
#include <benchmark/benchmark.h>

#include <chrono>
#include <cstring>
#include <vector>

#include "problems/tiles/official.hpp"
#include "tiles/strip/kernel_avx2.hpp"
#include "tiles/strip/noise.hpp"
#include "tiles/strip/pass.hpp"
#include "tiles/strip/rerouter.hpp"

namespace ahc::tiles::strip {
namespace {

constexpr WindowEffort kEffort{.beam_width = 20, .u_turns = UTurns::kOnlyPresent};
constexpr Noise kNoise{.spread = 20, .restlessness = 2};
constexpr int kColumns = 12;
constexpr int kRows = 50;

struct Workbench {
  explicit Workbench(int size) : floor(generate_input(0, size)) {
    constexpr int kWarmingPasses = 6;
    for (int pass = 0; pass < kWarmingPasses; ++pass) {
      std::vector<Window> windows = lay_out_pass(floor, {kColumns, kRows, pass % 2 == 0}, rng);
      arrange_outward(windows, floor);
      for (const Window& window : windows) reroute(window);
    }
  }

  void reroute(const Window& window) { rerouter.reroute(path, window, kEffort, gains.blurred(kNoise, path, rng)); }

  // Plans a random window that does not hold the path's end.
  void plan(int columns) {
    Window window{{0, 0, kRows, columns}};
    do {
      window.area.left = rng.below(floor.size - columns + 1);
    } while (!sweep.plan(window, path, gains.blurred(kNoise, path, rng)) || sweep.holds_end());
  }

  Floor floor;
  Rng rng;
  Gains gains{floor};
  Path path{floor};
  Rerouter rerouter{floor, fastest_kernel()};
  Sweep sweep{floor};
};

template <class Action>
double nanoseconds_for(Action action) {
  const auto start = std::chrono::steady_clock::now();
  action();
  return std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start).count();
}

// Moves the bytes that the guide does: each step from one scratch table to the other, and each stage to one of its own.
void copy_tables(std::vector<Level>& tables, std::size_t size, int stages) {
  const auto copy = [&](int from, int to) {
    std::memcpy(&tables[to * size], &tables[from * size], size);
    benchmark::ClobberMemory();
  };
  for (int kept = stages + 1; kept >= 2; --kept) {
    for (int at = kStageSteps - 1; at >= 0; --at) copy(at == kStageSteps - 1 ? kept + 1 : 1 - at % 2, at % 2);
    copy(0, kept);
  }
}

void guide(benchmark::State& state, Kernel kernel) {
  Workbench bench(kContestSize);
  bench.plan(static_cast<int>(state.range()));
  const std::size_t size = std::size_t{1} << bench.sweep.columns();
  std::vector<Level> tables((bench.sweep.stage_count() + 3) * size);
  Guide guide(kernel);
  double filling = 0;
  double copying = 0;
  for ([[maybe_unused]] const auto iteration : state) {
    filling += nanoseconds_for([&] { guide.fill(bench.sweep, kEffort.u_turns); });
    copying += nanoseconds_for([&] { copy_tables(tables, size, bench.sweep.stage_count()); });
  }
  state.counters["of_copy"] = copying / filling;
  state.counters["ns_a_step"] = filling / static_cast<double>(state.iterations() * bench.sweep.steps().size());
}
BENCHMARK_CAPTURE(guide, fastest, fastest_kernel())->DenseRange(10, 14, 2);
BENCHMARK_CAPTURE(guide, portable, kPortableKernel)->DenseRange(10, 14, 2);

// A state is counted once for each step that it is carried over. Each window is new, as branch prediction finds it.
void beam(benchmark::State& state) {
  Workbench bench(kContestSize);
  Guide guide(fastest_kernel());
  Beam beam;
  double nanoseconds = 0;
  double states = 0;
  for ([[maybe_unused]] const auto iteration : state) {
    bench.plan(static_cast<int>(state.range()));
    guide.fill(bench.sweep, kEffort.u_turns);
    nanoseconds += nanoseconds_for([&] { benchmark::DoNotOptimize(beam.run(bench.sweep, guide, kEffort.beam_width)); });
    states += beam.states() * kStageSteps;
  }
  state.counters["ns_a_state"] = nanoseconds / states;
}
BENCHMARK(beam)->Arg(kColumns);

// A whole step of the search. Its time should not depend on the floor's size.
void window(benchmark::State& state) {
  Workbench bench(static_cast<int>(state.range()));
  for ([[maybe_unused]] const auto iteration : state) {
    const int top = bench.rng.below(bench.floor.size - kRows + 1);
    bench.reroute({{top, bench.rng.below(bench.floor.size - kColumns + 1), kRows, kColumns}});
  }
}
BENCHMARK(window)->Arg(50)->Arg(160)->Arg(500)->Iterations(1000)->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace ahc::tiles::strip
