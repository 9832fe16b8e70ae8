#include "stats/history.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <tuple>
#include <utility>

#include "stats/pairing.hpp"
#include "support/format.hpp"

namespace ahc {
namespace {

// `gain` is over a run that has `comparable_cases`.
bool takes_title(const PairedGain& gain, std::size_t comparable_cases, const Yardstick& yardstick) {
  constexpr std::size_t kFewestForClearWin = 5;
  const bool may_be_flattered = gain.new_failures > gain.fixed_failures && yardstick.has_no_worst_score();
  if (gain.pairs >= comparable_cases && !may_be_flattered) return gain.mean > 0;
  return gain.pairs >= kFewestForClearWin && gain.is_clearly_better();
}

void check_comparable(const Run& a, const Run& b) {
  if (a.is_comparable_with(b)) return;
  const std::string cause =
      a.problem.name != b.problem.name
          ? fmt::format("they are runs of different problems, {} and {}", a.problem.name, b.problem.name)
          : "they were scored by different tools or settings. To score the saved answers again, run `ahc rescore`";
  throw InputError(fmt::format("{} and {} cannot be compared: {}", quote(a.name), quote(b.name), cause));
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

History::History(const Store& store, const Run& like, Metric metric) : like_(like), yardstick_(like.objective, metric) {
  catch_up(store, store.runs_and_tables_of_bests());
}

void History::catch_up(const Store& store, std::span<const Run> stored) {
  const auto id_of = [](const RunScores& entry) { return entry.run.id; };
  const RunId best_id = best_ && *best_ != nullptr ? (*best_)->run.id : 0;
  std::vector<RunScores> known = std::exchange(runs_, {});
  // If reading fails half way, the next call must start afresh.
  BestScores counting = std::exchange(counting_bests_, {});
  BestScores others = std::exchange(other_bests_, {});
  best_.reset();
  std::vector<RunScores> current;
  std::size_t kept = 0;
  for (const Run& run : stored) {
    if (!run.is_comparable_with(like_)) continue;
    const auto old = std::ranges::lower_bound(known, run.id, {}, id_of);
    const bool is_known =
        old != known.end() && old->run.is_same_as(run) && old->run.counts_for_best == run.counts_for_best;
    kept += is_known;
    // A judged result is never replaced.
    const bool is_final = is_known && old->sheet.cases.size() == run.planned;
    current.push_back({run, is_final ? std::move(old->sheet) : store.score_sheet(run)});
    if (!is_final) improve_bests(run.counts_for_best ? counting : others, current.back());
  }
  runs_ = std::move(current);
  const bool has_lost_runs = kept < known.size();
  counting_bests_ = has_lost_runs ? best_scores_of(runs_) : std::move(counting);
  other_bests_ = has_lost_runs ? best_scores_of(runs_, /*counting=*/false) : std::move(others);
  // A run that is excluded from the bests gives a case's reference only where no other run has a score.
  BestScores references = counting_bests_;
  references.insert(other_bests_.begin(), other_bests_.end());
  yardstick_ = {like_.objective, yardstick_.metric(), std::move(references)};
  if (best_id != 0 && !has_lost_runs) best_ = &*std::ranges::lower_bound(runs_, best_id, {}, id_of);
}

const RunScores* History::best() const {
  if (!best_) best_ = best_without({});
  return *best_;
}

const RunScores* History::best_without(std::span<const Run> left_out) const {
  return champion_of(runs_, yardstick_, [&](const Run& run) {
    return run.counts_for_best && !run.is_table_of_bests() && std::ranges::count(left_out, run.id, &Run::id) == 0;
  });
}

BestAnswers History::best_answers(const std::function<bool(RunId, std::int64_t position)>& is_usable) const {
  BestAnswers bests;
  for (const auto& [run, sheet] : std::views::reverse(runs_)) {
    if (!run.counts_for_best || run.is_imported()) continue;
    for (const CaseScore& entry : sheet.cases) {
      const auto best = bests.find(entry.id);
      const bool is_record = best == bests.end() || is_better(run.objective, entry.points, best->second.score->points);
      if (!entry.is_failure() && is_record && is_usable(run.id, entry.position)) bests[entry.id] = {&run, &entry};
    }
  }
  return bests;
}

RunScores History::scores_of(const Run& run) const {
  const auto found = std::ranges::find(runs_, run.id, [](const RunScores& entry) { return entry.run.id; });
  return found != runs_.end() ? *found : RunScores{run};
}

Scoreboard History::board(std::span<const Run> runs) const {
  std::vector<RunScores> chosen;
  for (const Run& run : runs) {
    check_comparable(runs.front(), run);
    chosen.push_back(scores_of(run));
  }
  return {std::move(chosen), yardstick_, best() != nullptr ? std::optional(best()->run.id) : std::nullopt};
}

}  // namespace ahc
