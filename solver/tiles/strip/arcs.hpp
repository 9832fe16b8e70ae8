// The path outside a window. With its end joined to its start the path is a cycle, so the outside pairs up the
// terminals, where the path enters and leaves the window, by arcs. To the sweep an arc is one more edge, which must
// be walked: it holds a slot of the Frontier from one of its terminals to the other. O(t log t) for t terminals.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

#include "tiles/strip/frontier.hpp"

namespace ahc::tiles::strip {

struct Terminal {
  int order;  // along the path; the first is where it starts or first enters the window
  int step;   // of the sweep
  Slot slot = kIdleSlot;
};

class Arcs {
 public:
  // Gives each arc a slot from `first_slot` up, and fails if they run out. Terminals come in the order of the sweep.
  // If the path ends in the window their number is odd, and the arc from that end has `first_slot` throughout.
  bool assign_slots(std::span<Terminal> terminals, Slot first_slot) {
    pair_up(terminals);
    std::uint32_t unused = (1U << kSideSlot) - (1U << (first_slot + terminals.size() % 2));
    for (int at = 0; at < std::ssize(terminals); ++at) {
      Terminal& terminal = terminals[at];
      if (other_end_[at] == kPathEnd) {
        terminal.slot = first_slot;
      } else if (other_end_[at] < at) {
        terminal.slot = terminals[other_end_[at]].slot;
        unused |= 1U << terminal.slot;
      } else {
        // An arc that has just ended in this same cell must not lend its slot: that would read as a loop.
        const bool shares_cell = at > 0 && terminals[at - 1].step == terminal.step;
        const std::uint32_t usable = unused & ~(shares_cell ? 1U << terminals[at - 1].slot : 0);
        if (usable == 0) return false;
        terminal.slot = static_cast<Slot>(std::countr_zero(usable));
        unused ^= 1U << terminal.slot;
      }
    }
    return true;
  }

 private:
  static constexpr int kPathEnd = -1;

  void pair_up(std::span<const Terminal> terminals) {
    along_path_.resize(terminals.size());
    std::iota(along_path_.begin(), along_path_.end(), 0);
    std::ranges::sort(along_path_, {}, [&](int at) { return terminals[at].order; });
    other_end_.assign(terminals.size(), kPathEnd);
    for (std::size_t exit = 1; exit < terminals.size(); exit += 2) {
      const int entry = along_path_[exit + 1 < terminals.size() ? exit + 1 : 0];
      other_end_[along_path_[exit]] = entry;
      other_end_[entry] = along_path_[exit];
    }
  }

  std::vector<int> along_path_;
  std::vector<int> other_end_;
};

}  // namespace ahc::tiles::strip
