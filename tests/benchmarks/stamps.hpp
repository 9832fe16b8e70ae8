// AHC032 Mod Stamp as a State with about 800 children: up to 2 stamps at an inner place, 3 at an edge and 4 in the
// corner. It offers every child, and ignores the limit on presses, so that it times the beam alone.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "core/random.hpp"

namespace ahc::benchmarks {

class Stamps {
 public:
  using Action = int;
  struct Undo {
    Action stack;
    std::int64_t settled;
  };

  struct Input {
    std::array<std::vector<std::uint32_t>, 9> adds;  // by cell of the stamp, then by stack

    explicit Input(std::uint64_t seed) {
      Rng rng(seed);
      for (auto& by_stack : adds) {
        for (int stack = 0; stack < kStacks.back(); ++stack) by_stack.push_back(rng.below(kMod));
      }
    }
  };

  explicit Stamps(const Input& input) : input_(&input) {}

  std::int64_t score() const { return settled_; }
  bool is_answer() const { return turns_left() == 0; }
  int turns_left() const { return kPlaces * kPlaces - turn_; }

  void for_each_action(auto visit) const {
    for (Action stack = 0; !is_answer() && stack < kStacks[rows() / 3 + columns() / 3]; ++stack) visit(stack);
  }

  void offer_children(auto& children) const {
    if (rows() == 1) return columns() == 1 ? offer<1, 1>(children) : offer<1, 3>(children);
    return columns() == 1 ? offer<3, 1>(children) : offer<3, 3>(children);
  }

  Undo apply(Action stack) {
    const Undo undo{stack, settled_};
    for (int index = 0; index < 9; ++index) {
      std::uint32_t& cell = board_[cell_at(index)];
      cell = add(cell, input_->adds[index][stack]);
      if (index / 3 < rows() && index % 3 < columns()) settled_ += cell;
    }
    ++turn_;
    return undo;
  }

  void undo(const Undo& undo) {
    --turn_;
    for (int index = 0; index < 9; ++index)
      board_[cell_at(index)] = add(board_[cell_at(index)], kMod - input_->adds[index][undo.stack]);
    settled_ = undo.settled;
  }

 private:
  static constexpr std::uint32_t kMod = 998'244'353;
  static constexpr int kSide = 9;
  static constexpr int kPlaces = 7;
  static constexpr std::array kStacks{231, 1771, 10626};

  static std::uint32_t add(std::uint32_t a, std::uint32_t b) { return std::min(a + b, a + b - kMod); }

  // Of the cells that this turn settles.
  int rows() const { return turn_ / kPlaces == kPlaces - 1 ? 3 : 1; }
  int columns() const { return turn_ % kPlaces == kPlaces - 1 ? 3 : 1; }
  int cell_at(int index) const { return (turn_ / kPlaces + index / 3) * kSide + turn_ % kPlaces + index % 3; }

  template <int Rows, int Columns>
  void offer(auto& children) const {
    constexpr int kCells = Rows * Columns;
    std::array<std::uint32_t, kCells> values{};
    std::array<const std::uint32_t*, kCells> adds{};
    for (int cell = 0; cell < kCells; ++cell) {
      const int index = cell / Columns * 3 + cell % Columns;
      values[cell] = board_[cell_at(index)];
      adds[cell] = input_->adds[index].data();
    }
    const std::int64_t settled = settled_;
    for (Action stack = 0; stack < kStacks[Rows / 3 + Columns / 3]; ++stack) {
      std::int64_t value = settled;
#pragma GCC unroll 9
      for (int cell = 0; cell < kCells; ++cell) value += add(values[cell], adds[cell][stack]);
      children.offer(stack, value);
    }
  }

  const Input* input_;
  std::array<std::uint32_t, std::size_t{kSide} * kSide> board_{};
  int turn_ = 0;
  std::int64_t settled_ = 0;
};

}  // namespace ahc::benchmarks
