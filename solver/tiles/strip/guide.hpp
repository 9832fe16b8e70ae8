// The guide: for each Mask, the most that the steps still to come could gain if closed loops were allowed.
// Filling it costs O(steps * 2^columns) byte operations, three times that if the window holds the path's end.
//
// Three things keep it small enough for the cache. A level is one byte, counted down from the table's best. The side
// bit has no place in the index, since crossings and terminals must add up to an even number. And only the table
// before each stage is kept.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/internal/debug_build.hpp"
#include "tiles/strip/kernel.hpp"
#include "tiles/strip/sweep.hpp"

namespace ahc::tiles::strip {

// Gains are rounded up to a multiple of this, so the guide is tightest when they are multiples already.
inline constexpr int kPointsPerLevel = 4;

// A U-turn is two neighbours in a row, joined to each other and each to the cell above. Most loops go round just four
// cells, and their lower half is a U-turn.
enum class UTurns : std::uint8_t {
  kAny,         // the guide never underestimates
  kOnlyPresent  // it is far tighter, but blind to new U-turns; other orientations of the window find those
};

class Guide {
 public:
  // Its first half is for masks with the end placed, and its second, if the window holds the end, for the others.
  struct Table {
    const Level* levels;
    Mask half;
    int base;

    int operator[](Mask mask) const {
      return kPointsPerLevel * (base + levels[(mask >> kFlagBits) + (mask & kEndPending) * half]);
    }
  };

  explicit Guide(Kernel kernel) : kernel_(kernel) {}

  void fill(const Sweep& sweep, UTurns u_turns) {
    const int stages = sweep.stage_count();
    u_turns_ = u_turns;
    half_ = 1 << sweep.columns();
    size_ = sweep.holds_end() ? 2 * half_ : half_;
    lines_.resize(std::max(lines_.size(), offset(kScratchTables + stages + 1) / sizeof(CacheLine)));
    bases_.resize(stages + 1);

    Level* last = table(kScratchTables + stages);
    std::fill_n(last, size_, 0);
    last[0] = kTopLevel;
    bases_[stages] = -kTopLevel;
    for (int stage = stages - 1; stage >= 0; --stage) fill_stage(sweep, stage);
  }

  // Stage stage_count() is the end of the sweep.
  Table before_stage(int stage) const {
    const Level* levels = reinterpret_cast<const Level*>(lines_.data()) + offset(kScratchTables + stage);
    return {levels, static_cast<Mask>(half_), bases_[stage]};
  }

 private:
  static constexpr int kScratchTables = 2;

  struct alignas(64) CacheLine {
    std::array<Level, 64> levels;
  };

  std::size_t offset(int index) const { return static_cast<std::size_t>(index) * size_; }
  Level* table(int index) { return reinterpret_cast<Level*>(lines_.data()) + offset(index); }

  static int levels_of(int gain) {
    precondition(gain >= -500 && gain <= 500, "a gain fits the levels");
    return (gain + kPointsPerLevel - 1) >> std::countr_zero(unsigned{kPointsPerLevel});
  }

  void fill_stage(const Sweep& sweep, int stage) {
    const Level* ahead = table(kScratchTables + stage + 1);
    int base = bases_[stage + 1];
    Level* kept = table(kScratchTables + stage);
    // Levels sink slowly enough that every second table can do without being raised to the top.
    const bool is_raised = stage % 2 == 0;
    for (int at = kStageSteps - 1; at >= 0; --at) {
      Level* out = at == 0 && !is_raised ? kept : table(at % kScratchTables);
      base += step_back(sweep, stage * kStageSteps + at, ahead, out);
      ahead = out;
    }
    bases_[stage] = is_raised ? base - kernel_.raise(ahead, kept, size_) : base;
  }

  // Levels can only fall, so each move costs what it gains less than the step's best. Returns that best.
  int step_back(const Sweep& sweep, int at, const Level* ahead, Level* out) const {
    const Step& step = sweep.steps()[at];
    const int first = levels_of(step.gain[kFirstCell]);
    const int second = levels_of(step.gain[kSecondCell]);
    const int best = std::max({first, second, 0});
    const auto cost_of = [best](int levels) { return static_cast<Level>(best - levels); };
    Transfer transfer{.moves = &step.moves->matrix(EndState::kPlaced),
                      .cost = {cost_of(first), cost_of(second), cost_of(0), kTopLevel},
                      .span = step.span,
                      .rests = half_ >> step.span,
                      .crossings = step.crossings >> step.span,
                      .odd = step.odd_terminals != sweep.holds_end(),  // a placed end counts as a terminal
                      .forbids_u_turn = u_turns_ == UTurns::kOnlyPresent && sweep.could_start_new_u_turn(at),
                      .keep_higher = false};
    kernel_.transfer(transfer, ahead, out);
    if (!sweep.holds_end()) return best;

    transfer.moves = &step.moves->matrix(EndState::kPending);
    transfer.odd = step.odd_terminals;
    kernel_.transfer(transfer, ahead + half_, out + half_);
    transfer.moves = &step.moves->matrix(EndState::kPlacedHere);
    transfer.forbids_u_turn = false;
    transfer.keep_higher = true;
    kernel_.transfer(transfer, ahead, out + half_);
    return best;
  }

  Kernel kernel_;
  UTurns u_turns_ = UTurns::kAny;
  int half_ = 0;
  int size_ = 0;
  std::vector<CacheLine> lines_;
  std::vector<int> bases_;  // by stage: what level 0 stands for
};

}  // namespace ahc::tiles::strip
