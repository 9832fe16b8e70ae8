// The strip search: passes over the floor, re-solving one window after another by a broken-profile (plug) DP under
// falling noise, while the best path takes over whatever the wandering one does better. docs/strip-search.md explains
// it.
#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "core/context.hpp"
#include "core/tunable_strategy.hpp"
#include "tiles/answer.hpp"
#include "tiles/strip/kernel_avx2.hpp"
#include "tiles/strip/noise.hpp"
#include "tiles/strip/pass.hpp"
#include "tiles/strip/recombination.hpp"
#include "tiles/strip/rerouter.hpp"
#include "tiles/strip/schedule.hpp"

namespace ahc::tiles {

namespace strip {

// A floor up to this size is solved as one window with an unbounded beam, and so optimally.
inline constexpr int kLargestExactSize = 7;

class Search {
 public:
  Search(const Input& input, const Schedule& schedule, Kernel kernel, Context& context)
      : context_(context),
        floor_(input),
        schedule_(schedule.fitted_to(context.budget, floor_.cells())),
        gains_(floor_),
        rerouter_(floor_, kernel),
        path_(floor_),
        best_(floor_) {}

  // Its parts point to its floor.
  Search(const Search&) = delete;
  Search& operator=(const Search&) = delete;

  Answer run() {
    if (floor_.size <= kLargestExactSize) {
      solve_exactly();
    } else {
      for (int pass = 0; !context_.budget.exhausted(); ++pass) make_pass(pass);
    }
    return answer();
  }

 private:
  Answer answer() const { return answer_from_cells({floor_.size, floor_.size}, best_.cells()); }

  // A narrow beam goes first: the score it finds lets the unbounded one drop most states.
  void solve_exactly() {
    const Window whole{{0, 0, floor_.size, floor_.size}};
    for (const WindowEffort effort : {WindowEffort{schedule_.beam, UTurns::kAny}, kExact}) {
      rerouter_.reroute(best_, whole, effort, gains_.blurred({}, best_, context_.rng));
    }
  }

  void make_pass(int pass) {
    constexpr int kGrowingPasses = 2;
    constexpr int kGrowingRows = 26;  // a path that fails to fill one long window never reaches those behind it
    const bool is_growing = pass < kGrowingPasses;
    const int columns = std::max(2, static_cast<int>(schedule_.columns + context_.rng.unit()));
    const int rows = is_growing && schedule_.rows < floor_.size ? kGrowingRows : schedule_.rows;
    std::vector<Window> windows = lay_out_pass(floor_, {columns, rows, pass % 2 == 0}, context_.rng);
    if (is_growing) arrange_outward(windows, floor_);
    for (const Window& window : windows) {
      if (context_.budget.exhausted()) break;
      visit(window);
    }
    update_best();
  }

  void visit(const Window& window) {
    const Noise noise = schedule_.noise_at(context_.budget.progress());
    if (noise.is_silent() && !std::exchange(is_polishing_, true)) {
      update_best();
      path_ = best_;
    }
    const WindowEffort effort{schedule_.beam, UTurns::kOnlyPresent};
    context_.budget.spend(rerouter_.reroute(path_, window, effort, gains_.blurred(noise, path_, context_.rng)));
  }

  // Once a pass, so that looking at the whole floor adds the same small share to each window on any floor.
  void update_best() {
    constexpr int kCellsPerWork = 100;
    Path child = path_;
    if (!context_.budget.exhausted()) {
      take_gains(floor_, child, best_, context_.budget);
      take_gains(floor_, best_, path_, context_.budget);
    }
    if (child.score() > best_.score()) best_ = std::move(child);
    context_.budget.spend(floor_.cells() / kCellsPerWork);
    context_.trace.offer(best_.score(), [this] { return to_text(answer()); });
  }

  Context& context_;
  Floor floor_;
  Schedule schedule_;
  Gains gains_;
  Rerouter rerouter_;
  Path path_;  // wanders under the noise
  Path best_;
  bool is_polishing_ = false;
};

struct Options {
  Schedule schedule;
  bool is_portable = false;

  void declare(Tunables& tunables) {
    tunables.of(schedule);
    tunables
        .choice(is_portable, "kernel", {"fastest", "portable"},
                "fastest uses AVX2 if the CPU has it; both give the same tables")
        .untuned();
  }

  Answer operator()(const Input& input, Context& context) const {
    return Search(input, schedule, is_portable ? kPortableKernel : fastest_kernel(), context).run();
  }
};

}  // namespace strip

// The row of the tiles solver's table of strategies.
inline Strategy<Input, Answer> strip_strategy() {
  return tunable_strategy<Input, Answer>(
      "strip", "solves one strip of the board at a time, with all parts of the path that cross it", strip::Options{});
}

}  // namespace ahc::tiles
