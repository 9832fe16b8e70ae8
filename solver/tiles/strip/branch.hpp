// The ways through one stage of a sweep, as far as a Mask can tell: which piece of path joins which is left for later,
// since the guide rules out most of them first. O(1) for each branch and step.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "core/internal/debug_build.hpp"
#include "tiles/strip/scratch.hpp"
#include "tiles/strip/sweep.hpp"

namespace ahc::tiles::strip {

// The number of the state that a branch grew from, followed by a byte for each move since.
using History = std::uint64_t;
inline constexpr int kMoveBits = 8;
inline constexpr History kLastMove = (1 << kMoveBits) - 1;

struct Branch {
  int score;
  Mask mask;
  History history;
};

// One step, ready to be taken by many branches.
class Fork {
 public:
  Fork(const Step& step, int columns)
      : moves_(*step.moves), gain_(step.gain), span_(step.span), new_column_(1U << (kFlagBits + columns - step.span)) {}

  // For a branch that has done as the present path does, or has come to the same Mask.
  Branch take(const Branch& from, Action action) const {
    int choice = int{moves_[MoveTable::id(from.mask, 0)].action != action};
    while (moves_[MoveTable::id(from.mask, choice)].action != action) ++choice;
    precondition(choice < moves_.choices(from.mask), "the branch can take the action");
    return child(from, choice);
  }

  void take_all(std::span<const Branch> parents, Scratch<Branch>& children) const {
    Branch* out = children.reserve(parents.size() * MoveTable::kMostChoices);
    for (const Branch from : parents) {
      // There are two choices at most, unless the path's end is still to be placed. Writing both costs no branch.
      const int choices = moves_.choices(from.mask);
      out[0] = child(from, 0);
      out[1] = child(from, 1);
      if (choices > 2) [[unlikely]] {
        for (int choice = 2; choice < choices; ++choice) out[choice] = child(from, choice);
      }
      out += choices;
    }
    children.end_at(out);
  }

 private:
  Branch child(const Branch& from, int choice) const {
    const std::size_t id = MoveTable::id(from.mask, choice);
    const Move& move = moves_[id];
    return {.score = from.score + gain_[move.action.walked],
            .mask = (from.mask >> span_ & ~kFlags) | move.columns * new_column_ | move.flags,
            .history = (from.history << kMoveBits) + id};
  }

  const MoveTable& moves_;
  const std::array<int, 4>& gain_;
  int span_;
  Mask new_column_;  // where the bit of the step's first column goes
};

}  // namespace ahc::tiles::strip
