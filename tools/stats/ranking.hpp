// The contests' rank score on one case.
#pragma once

#include "stats/yardstick.hpp"

namespace ahc {

struct Placing {
  Score score;
  std::size_t entrant;
};

// Calls `award(entrant, points, is_first)` for each one that has a score. `entrants` also counts the failures.
void rank_on_case(std::vector<Placing>& scored, std::size_t entrants, Objective objective, Score base, auto award) {
  std::ranges::sort(scored, {}, &Placing::score);
  if (objective == Objective::kMaximise) std::ranges::reverse(scored);
  const auto half_places = 2 * static_cast<WideScore>(entrants);
  for (auto first = scored.begin(); first != scored.end();) {
    const auto past_tied =
        std::find_if(first, scored.end(), [&](const Placing& other) { return other.score != first->score; });
    const WideScore better = first - scored.begin();
    const WideScore points = official_points(half_places - 2 * better - (past_tied - first - 1), half_places, base);
    for (; first != past_tied; ++first) award(first->entrant, static_cast<Score>(points), better == 0);
  }
}

}  // namespace ahc
