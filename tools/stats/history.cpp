#include "stats/history.hpp"

#include <algorithm>

#include "stats/champion.hpp"
#include "support/format.hpp"

namespace ahc {
namespace {

std::vector<RunScores> runs_like(const Store& store, const Run& like) {
  std::vector<RunScores> runs;
  for (const Run& run : store.runs_and_tables_of_bests()) {
    if (run.is_comparable_with(like)) runs.push_back({run, store.score_sheet(run)});
  }
  return runs;
}

void check_comparable(const Run& a, const Run& b) {
  if (a.is_comparable_with(b)) return;
  const std::string cause =
      a.problem.name != b.problem.name
          ? fmt::format("they are of different problems, {} and {}", a.problem.name, b.problem.name)
          : "they were scored by different tools or settings; `ahc rescore` scores stored answers again";
  throw InputError(fmt::format("{} and {} cannot be compared: {}", quote(a.name), quote(b.name), cause));
}

}  // namespace

History::History(const Store& store, const Run& like, Metric metric)
    : runs_(runs_like(store, like)), yardstick_(like.objective, metric, reference_scores_of(runs_)) {}

const RunScores* History::best() const {
  if (!best_) best_ = best_without({});
  return *best_;
}

const RunScores* History::best_without(std::span<const Run> left_out) const {
  return champion_of(runs_, yardstick_, [&](const Run& run) {
    return run.counts_for_best && !run.is_table_of_bests() && std::ranges::count(left_out, run.id, &Run::id) == 0;
  });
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
