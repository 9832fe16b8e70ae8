// Chooses a beam's next level from its candidates, in linear time: the best by value, one for each hash, and a capped
// number for each key.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "core/random.hpp"
#include "search/internal/gate.hpp"
#include "search/internal/ranking.hpp"

namespace ahc::search {

class Selection {
 public:
  // Removes the candidates that are not chosen. The rest keep their order. A rule that is known to be off adds no code.
  template <class Action, bool MayMerge = true, bool MayCap = true>
  void narrow(std::vector<Candidate<Action>>& candidates, int width, GateRules rules) {
    chosen_.resize(candidates.size());
    std::fill(chosen_.begin(), chosen_.end(), 0);
    if (MayCap && rules.cap > 0) {
      choose_by_gate(candidates, width, rules);
    } else if (MayMerge && rules.merges) {
      choose_distinct(candidates, width);
    } else if (width < std::ssize(candidates)) {
      choose_highest(candidates, width);
    } else {
      return;
    }
    // Without a branch, because who is chosen cannot be predicted.
    std::size_t kept = 0;
    for (std::size_t index = 0; index < candidates.size(); ++index) {
      candidates[kept] = candidates[index];
      kept += chosen_[index];
    }
    candidates.erase(candidates.begin() + kept, candidates.end());
  }

 private:
  template <class Action>
  void choose_by_gate(const std::vector<Candidate<Action>>& candidates, int room, GateRules rules) {
    gate_.clear();
    for (const Ranking::Entry& entry : ranking_.of(candidates)) {
      if (!gate_.admit(candidates[entry.index].likeness, rules)) continue;
      chosen_[entry.index] = 1;
      if (--room == 0) break;
    }
  }

  template <class Action>
  void choose_highest(const std::vector<Candidate<Action>>& candidates, int room) {
    const int last = ranking_.at(candidates, room - 1);
    const std::uint64_t worst = Ranking::rank_of(candidates[last].value);
    for (int index = 0; index < std::ssize(candidates); ++index)
      chosen_[index] = Ranking::rank_of(candidates[index].value) < worst + (index <= last);
  }

  // Faster than a Gate: it does not branch on whether a hash is new.
  template <class Action>
  void choose_distinct(const std::vector<Candidate<Action>>& candidates, int room) {
    constexpr std::size_t kSlotsPerHash = 4;
    constexpr std::uint64_t kNoHash = 0x5851F42D4C957F2D;  // mixes to 0, the empty slot; as rare as a collision
    seen_.resize(std::bit_ceil(kSlotsPerHash * std::min<std::size_t>(room, candidates.size())));
    std::fill(seen_.begin(), seen_.end(), 0);
    const std::size_t mask = seen_.size() - 1;
    for (const Ranking::Entry& entry : ranking_.of(candidates)) {
      const std::uint64_t mixed = mix_bits(candidates[entry.index].likeness.hash ^ kNoHash);
      std::size_t at = mixed & mask;
      while (std::min(seen_[at], seen_[at] ^ mixed) != 0) at = (at + 1) & mask;
      const bool is_new = std::exchange(seen_[at], mixed) != mixed;
      chosen_[entry.index] = is_new;
      room -= is_new;
      if (room == 0) break;
    }
  }

  Ranking ranking_;
  Gate gate_;
  std::vector<std::uint64_t> seen_;
  std::vector<int> chosen_;
};

}  // namespace ahc::search
