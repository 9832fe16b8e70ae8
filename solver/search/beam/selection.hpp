// Chooses a beam's next level from its candidates, in linear time: the best by value, one for each hash, and a capped
// number for each key.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "search/beam/ranking.hpp"
#include "search/candidate.hpp"
#include "search/gate.hpp"

namespace ahc::search {

class Selection {
 public:
  // Removes the candidates that are not chosen. The rest keep their order.
  template <class Action>
  void narrow(std::vector<Candidate<Action>>& candidates, int width, GateRules rules) {
    chosen_.assign(candidates.size(), 0);
    gate_.clear();
    int room = width;
    for (const Ranking::Entry& entry : ranking_.of(candidates)) {
      if (!gate_.admit(candidates[entry.index].likeness, rules)) continue;
      chosen_[entry.index] = 1;
      if (--room == 0) break;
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
  Ranking ranking_;
  Gate gate_;
  std::vector<std::uint32_t> chosen_;
};

}  // namespace ahc::search
