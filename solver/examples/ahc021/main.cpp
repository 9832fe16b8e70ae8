// AHC021 Pyramid Sorting (https://atcoder.jp/contests/ahc021). Numbered balls lie in a pyramid of 30 rows. Swap
// neighbours, as few times as possible, until each ball is smaller than the two below it.
//
// A beam search for the fewest turns, where a turn is one swap. The smallest ball that is out of order is the target,
// and every action moves it. An action may first bring a larger ball into its way, and then takes two turns.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <functional>
#include <iostream>
#include <string>
#include <vector>

#include "ahc.hpp"
#include "search/beam.hpp"

namespace {

constexpr int kRows = 30;
constexpr int kBalls = kRows * (kRows + 1) / 2;
constexpr int kStride = kRows + 2;  // a border of empty cells stands all round the pyramid

const int kPlacedBonus = ahc::param("placed", 2400, 500, 10'000, "value of each ball that is in order");
const double kWeightPower = ahc::param("power", 0.7, 0.2, 2.0, "a ball's weight grows as its number to this power");

// Rows get longer towards the bottom, so the row where a ball belongs grows more slowly than its number.
const auto kWeights = [] {
  std::array<int, kBalls> weights{};
  for (int ball = 0; ball < kBalls; ++ball)
    weights[ball] = static_cast<int>(4 * kBalls * std::pow(1.0 * ball / kBalls, kWeightPower));
  return weights;
}();

using Cell = std::int16_t;

class Pyramid {
 public:
  // If `above` is given, it swaps with `to` first. Then the target goes from `from` to `to`.
  struct Action {
    Cell from;
    Cell to;
    Cell above = 0;
  };

  // What an action changes besides the balls.
  struct Progress {
    int swaps = 0;
    int target = 0;
    int depth = 0;             // the sum of weight times row, less that at the start
    std::uint64_t placed = 0;  // a hash of the cells of the balls before the target
  };

  struct Undo {
    Action action;
    Progress progress;
  };

  static constexpr bool kFirstAnswerWins = true;
  static int duration(Action action) { return action.above != 0 ? 2 : 1; }

  explicit Pyramid(std::istream& in) {
    ball_at_.fill(-1);
    for (int row = 1; row <= kRows; ++row) {
      for (int column = 1, ball = 0; column <= row && in >> ball; ++column) put(ball, row * kStride + column);
    }
    find_target();
  }

  std::int64_t score() const { return 100'000 - 5 * now_.swaps; }
  bool is_answer() const { return now_.target == kBalls; }
  int value() const { return kPlacedBonus * now_.target + now_.depth; }

  void for_each_action(auto visit) const {
    if (is_answer()) return;
    const Cell from = cell_of_[now_.target];
    for (const Cell to : cells_above(from)) {
      if (ball_at_[to] < now_.target) continue;
      visit(Action{from, to});
      for (const Cell above : cells_above(to)) {
        if (ball_at_[above] > ball_at_[to]) visit(Action{from, to, above});
      }
    }
    // A step to the side gains nothing at once, but may reach a cell that needs no more climbing.
    for (const int side : {from - 1, from + 1}) {
      if (ball_at_[side] > now_.target) visit(Action{from, static_cast<Cell>(side)});
    }
  }

  // The hash ignores where the larger balls are. That merges states that differ a little, and keeps the beam varied.
  void offer_children(auto& children) {
    for_each_action([&](Action action) {
      const Undo before = apply(action);
      children.offer(action, value(), now_.placed + cell_of_[now_.target]);
      undo(before);
    });
  }

  Undo apply(Action action) {
    const Undo before{action, now_};
    if (action.above != 0) now_.depth += swap(action.to, action.above);
    now_.depth += swap(action.from, action.to);
    now_.swaps += duration(action);
    find_target();
    return before;
  }

  void undo(const Undo& before) {
    swap(before.action.from, before.action.to);
    if (before.action.above != 0) swap(before.action.to, before.action.above);
    now_ = before.progress;
  }

 private:
  static std::array<Cell, 2> cells_above(int cell) {
    return {static_cast<Cell>(cell - kStride - 1), static_cast<Cell>(cell - kStride)};
  }

  void put(int ball, int cell) {
    ball_at_[cell] = static_cast<std::int16_t>(ball);
    cell_of_[ball] = static_cast<Cell>(cell);
  }

  // Returns what it adds to the depth.
  int swap(Cell lower, Cell upper) {
    const int rising = ball_at_[lower];
    const int sinking = ball_at_[upper];
    put(rising, upper);
    put(sinking, lower);
    return (kWeights[sinking] - kWeights[rising]) * (lower / kStride - upper / kStride);
  }

  void find_target() {
    for (; !is_answer(); ++now_.target) {
      const auto [left, right] = cells_above(cell_of_[now_.target]);
      if (std::max(ball_at_[left], ball_at_[right]) > now_.target) return;
      now_.placed ^= ahc::mix_bits(cell_of_[now_.target]);
    }
  }

  std::array<std::int16_t, std::size_t{kStride} * kStride> ball_at_{};
  std::array<Cell, kBalls + 1> cell_of_{};
  Progress now_;
};

std::string text_of(const std::vector<Pyramid::Action>& actions) {
  const auto place = [](Cell cell) {
    return std::to_string(cell / kStride - 1) + ' ' + std::to_string(cell % kStride - 1);
  };
  int swaps = 0;
  std::string lines;
  for (const Pyramid::Action action : actions) {
    if (action.above != 0) lines += place(action.to) + ' ' + place(action.above) + '\n';
    lines += place(action.from) + ' ' + place(action.to) + '\n';
    swaps += Pyramid::duration(action);
  }
  return std::to_string(swaps) + '\n' + lines;
}

}  // namespace

int main() {
  ahc::Context context = ahc::start(2.0);
  const auto trace = [&](const auto& best) { context.trace.offer(best.score, [&] { return text_of(best.actions); }); };
  const auto plan = ahc::search::plan(ahc::search::Beam{}, Pyramid(std::cin), context, std::mem_fn(&Pyramid::value),
                                      {.on_better_answer = trace});
  std::cout << text_of(plan.actions);
}
