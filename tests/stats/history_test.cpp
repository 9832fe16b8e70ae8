#include "stats/history.hpp"

#include <gtest/gtest.h>

#include "core/random.hpp"

namespace ahc {
namespace {

// A database in memory, which random batches fill.
class RandomBatches {
 public:
  explicit RandomBatches(std::uint64_t seed) : rng_(seed) {
    for (int input = 0; input < 6; ++input)
      cases_.push_back({store.add_case(like.problem, std::to_string(input), {}, ""), input});
  }

  void change() {
    std::vector<Run> runs = store.runs();
    if (runs.empty() || rng_.chance(0.15)) {
      Run run = like;
      run.name = std::to_string(runs.size());
      run.solver.command = std::to_string(rng_.below(4));
      run.conditions.limits.seconds = rng_.between(1, 2);
      relate_to_contest(run.conditions, {.limits = {.seconds = static_cast<double>(rng_.between(1, 2))}});
      store.create_run(run, std::span(cases_).first(1 + rng_.below(cases_.size())), nullptr);
      return;
    }
    Run& run = runs[rng_.below(runs.size())];
    if (rng_.chance(0.1)) {
      run.counts_for_best = !run.counts_for_best;
      store.update_labels(run);
    } else if (const std::vector<Slot> open = store.unfinished(run.id); !open.empty()) {
      const Result scored{.score = 1 + static_cast<Score>(rng_.below(50))};
      const Result failed{.verdict = rng_.chance(0.5) ? Verdict::kInternalError : Verdict::kWrongAnswer};
      store.record(run.id, open.front().position, rng_.chance(0.8) ? scored : failed, {});
    } else if (run.planned < cases_.size()) {
      store.extend_run(run, std::span(cases_).subspan(run.planned, 1));
    }
  }

  const Run like{.problem = {"toy", "1"}};
  Store store{"/no such folder/ahc.db", Store::IfMissing::kActEmpty};

 private:
  Rng rng_;
  std::vector<CaseRef> cases_;
};

// Every case's relative score, and then the best run.
std::vector<std::optional<double>> figures_of(const History& history) {
  std::vector<std::optional<double>> figures;
  for (const RunScores& run : history.runs()) {
    for (const CaseScore& entry : run.sheet.cases) figures.push_back(history.yardstick().relative(entry));
  }
  figures.emplace_back(history.best() != nullptr ? history.best()->run.id : 0);
  return figures;
}

TEST(History, CatchesUpToWhatAFreshReadingGives) {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    RandomBatches batches(seed);
    History followed(batches.store, batches.like, {.metric = Metric::kRelative});
    for (int change = 0; change < 80; ++change) {
      batches.change();
      followed.catch_up(batches.store, batches.store.runs());
      followed.reconsider_best();
      ASSERT_EQ(figures_of(followed), figures_of({batches.store, batches.like, {.metric = Metric::kRelative}})) << seed;
    }
  }
}

}  // namespace
}  // namespace ahc
