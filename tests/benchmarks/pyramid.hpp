// AHC021 Pyramid Sorting as a State with about 3 children: the smallest ball that is out of order climbs, or a ball
// above it makes way. Many lines meet, so children have hashes.
#pragma once

#include <array>
#include <cstdint>
#include <numeric>
#include <utility>

#include "core/random.hpp"

namespace ahc::benchmarks {

class Pyramid {
 public:
  struct Action {
    std::int16_t lower;
    std::int16_t upper;
  };
  struct Undo {
    Action action;
    int target;
    std::uint64_t sorted;
  };

  explicit Pyramid(std::uint64_t seed) {
    std::array<std::int16_t, kBalls> balls{};
    std::iota(balls.begin(), balls.end(), 0);
    Rng(seed).shuffle(balls);
    ball_at_.fill(-1);
    for (int row = 0, next = 0; row < kRows; ++row) {
      for (int column = 0; column <= row; ++column, ++next) put(balls[next], (row + 1) * kStride + column + 1);
    }
    find_target();
  }

  std::int64_t score() const { return -moves_; }
  bool is_answer() const { return target_ == kBalls; }
  double value() const { return 600 * target_ + lift_; }
  std::uint64_t hash() const { return sorted_ + (is_answer() ? 0 : cell_of_[target_]); }

  void for_each_action(auto visit) const {
    if (is_answer()) return;
    for_each_climb(cell_of_[target_], [&](Action climb) {
      visit(climb);
      for_each_climb(climb.upper, visit);
    });
  }

  void offer_children(auto& children) {
    for_each_action([&](Action action) {
      const Undo undone = apply(action);
      children.offer(action, value(), hash());
      undo(undone);
    });
  }

  Undo apply(Action action) {
    const Undo undo{action, target_, sorted_};
    swap(action);
    ++moves_;
    find_target();
    return undo;
  }

  void undo(const Undo& undo) {
    swap(undo.action);
    --moves_;
    target_ = undo.target;
    sorted_ = undo.sorted;
  }

 private:
  static constexpr int kRows = 30;
  static constexpr int kBalls = kRows * (kRows + 1) / 2;
  static constexpr int kStride = kRows + 2;  // -1 stands all round the pyramid

  void for_each_climb(std::int16_t cell, auto visit) const {
    for (const int upper : {cell - kStride - 1, cell - kStride}) {
      if (ball_at_[upper] > ball_at_[cell]) visit(Action{cell, static_cast<std::int16_t>(upper)});
    }
  }

  void put(int ball, int cell) {
    ball_at_[cell] = static_cast<std::int16_t>(ball);
    cell_of_[ball] = static_cast<std::int16_t>(cell);
  }

  void swap(Action action) {
    const int rising = ball_at_[action.lower];
    const int sinking = ball_at_[action.upper];
    lift_ += sinking - rising;
    put(rising, action.upper);
    put(sinking, action.lower);
  }

  void find_target() {
    for (; !is_answer(); ++target_) {
      const int cell = cell_of_[target_];
      if (ball_at_[cell - kStride - 1] > target_ || ball_at_[cell - kStride] > target_) return;
      sorted_ ^= mix_bits(cell);
    }
  }

  std::array<std::int16_t, std::size_t{kStride} * kStride> ball_at_{};
  std::array<std::int16_t, kBalls> cell_of_{};
  int target_ = 0;
  int lift_ = 0;
  int moves_ = 0;
  std::uint64_t sorted_ = 0;  // a hash of the cells of the balls below the target
};

}  // namespace ahc::benchmarks
