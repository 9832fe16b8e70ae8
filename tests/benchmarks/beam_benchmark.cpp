// States expanded a second by a beam of width 1,000 on tiles: both engines, beside the tutorials' kind of beam.
// `allocations` counts calls of operator new for each state expanded.
#include <benchmark/benchmark.h>

#include <cstdint>
#include <cstdlib>
#include <new>
#include <queue>
#include <string>
#include <utility>
#include <vector>

#include "problems/tiles/official.hpp"
#include "search/beam.hpp"
#include "tiles/evaluator.hpp"
#include "tiles/state.hpp"

namespace {
std::int64_t allocations = 0;
}  // namespace

[[gnu::noinline]] void* operator new(std::size_t size) {
  ++allocations;
  if (void* const memory = std::malloc(size)) return memory;
  throw std::bad_alloc();
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }

namespace ahc::tiles {
namespace {

constexpr int kWidth = 1000;
constexpr int kSeeds = 4;

// A state that carries its whole history.
struct TutorialState {
  std::vector<bool> used_tiles;
  std::vector<std::pair<int, int>> cells;
  std::string answer;
  int score = 0;

  void step_on(const Input& input, Cell cell) {
    used_tiles[input.tile[cell]] = true;
    cells.emplace_back(input.grid().row_of(cell), input.grid().column_of(cell));
    score += input.points[cell];
  }

  bool operator<(const TutorialState& other) const { return score < other.score; }
};

// Pushes a copy of every child into a priority queue. Returns the states expanded.
std::int64_t tutorial_beam(const Input& input) {
  const Grid grid = input.grid();
  TutorialState root{std::vector<bool>(input.id_limit()), {}, {}};
  root.step_on(input, input.start);
  std::priority_queue<TutorialState> beam;
  beam.push(root);
  std::int64_t expanded = 0;
  while (!beam.empty()) {
    std::priority_queue<TutorialState> next;
    for (int taken = 0; taken < kWidth && !beam.empty(); ++taken, ++expanded) {
      const TutorialState state = beam.top();
      beam.pop();
      const Cell here = grid.cell_at(state.cells.back().first, state.cells.back().second);
      for (const Direction direction : kDirections) {
        const Cell cell = grid.neighbour(here, direction);
        if (cell == kNoCell || state.used_tiles[input.tile[cell]]) continue;
        TutorialState child = state;
        child.step_on(input, cell);
        child.answer += letter_of(direction);
        next.push(child);
      }
    }
    beam = std::move(next);
  }
  return expanded;
}

template <class Search>
void measure(benchmark::State& run, Search search) {
  std::vector<Input> inputs;
  inputs.reserve(kSeeds);
  for (int seed = 0; seed < kSeeds; ++seed) inputs.push_back(generate_input(seed));
  std::int64_t expanded = 0;
  allocations = 0;
  for ([[maybe_unused]] const auto iteration : run) {
    for (const Input& input : inputs) expanded += search(input);
  }
  run.counters["allocations"] = static_cast<double>(allocations) / static_cast<double>(expanded);
  run.SetItemsProcessed(expanded);
}

void tutorial_by_points(benchmark::State& run) { measure(run, tutorial_beam); }

void library(benchmark::State& run, search::Beam beam, Evaluator::Kind kind) {
  beam.width = kWidth;
  measure(run, [&](const Input& input) {
    Context context{Budget::of_work(std::int64_t{1} << 40)};
    benchmark::DoNotOptimize(search::plan(beam, State(input), context, Evaluator{.kind = kind}).score);
    return context.budget.work_done();
  });
}

using enum search::Engine;
using enum Evaluator::Kind;

// By points all three do the same job. With the open evaluator and a cap on keys, games last longer and the tree is
// bushier.
BENCHMARK(tutorial_by_points)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(library, undo_by_points, {.engine = kUndo}, kPoints)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(library, copy_by_points, {.engine = kCopy}, kPoints)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(library, undo_open, {.cap = 8, .engine = kUndo}, kOpen)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(library, copy_open, {.cap = 8, .engine = kCopy}, kOpen)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace ahc::tiles
