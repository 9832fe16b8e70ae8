#include "stats/champion.hpp"

#include <algorithm>
#include <map>
#include <tuple>
#include <vector>

#include "stats/pairing.hpp"

namespace ahc {
namespace {

// `gain` is over a run that has `comparable_cases`.
bool takes_title(const PairedGain& gain, std::size_t comparable_cases, const Yardstick& yardstick) {
  constexpr std::size_t kFewestForClearWin = 5;
  const bool may_be_flattered = gain.new_failures > gain.fixed_failures && yardstick.has_no_worst_score();
  if (gain.pairs >= comparable_cases && !may_be_flattered) return gain.mean > 0;
  return gain.pairs >= kFewestForClearWin && gain.is_clearly_better();
}

}  // namespace

const RunScores* champion_of(std::span<const RunScores> runs, const Yardstick& yardstick,
                             const std::function<bool(const Run&)>& may_win) {
  std::map<std::tuple<bool, bool, std::size_t, RunId>, const RunScores*> by_claim;
  for (const RunScores& entry : runs) {
    const Run& run = entry.run;
    const std::size_t accepted = entry.sheet.accepted();
    if (accepted == 0 || (may_win && !may_win(run))) continue;
    by_claim[{run.counts_for_best, !run.conditions.has_fresh_seeds, accepted, run.id}] = &entry;
  }
  if (by_claim.empty()) return nullptr;

  std::vector<const RunScores*> holders{by_claim.rbegin()->second};
  while (true) {
    const RunScores& holder = *holders.back();
    const Baseline baseline(holder.sheet, yardstick);
    const std::size_t holders_cases = baseline.gain_of(holder.sheet).pairs;
    // The strongest evidence first: a small run must then beat the best of the large ones.
    std::map<std::tuple<std::size_t, double, RunId>, const RunScores*, std::greater<>> challengers;
    for (const auto& [claim, run] : by_claim) {
      if (run->run.counts_for_best != holder.run.counts_for_best || std::ranges::count(holders, run) > 0) continue;
      const PairedGain gain = baseline.gain_of(run->sheet);
      if (takes_title(gain, holders_cases, yardstick)) challengers[{gain.pairs, gain.mean, run->run.id}] = run;
    }
    const auto winner = std::ranges::find_if(challengers, [&](const auto& challenger) {
      const Baseline theirs(challenger.second->sheet, yardstick);
      const std::size_t their_cases = theirs.gain_of(challenger.second->sheet).pairs;
      return std::ranges::none_of(holders, [&](const RunScores* former) {
        return takes_title(theirs.gain_of(former->sheet), their_cases, yardstick);
      });
    });
    if (winner == challengers.end()) return &holder;
    holders.push_back(winner->second);
  }
}

}  // namespace ahc
