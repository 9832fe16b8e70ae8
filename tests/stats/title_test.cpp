// The rules of the title `best`, as laws on random histories whose true best is known.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <map>
#include <random>

#include "core/random.hpp"
#include "stats/history.hpp"

namespace ahc {
namespace {

constexpr int kDefaultSeeds = 12;
constexpr int kAllSeeds = 60;

struct Attempted {
  int strength;  // what the solver adds to each case's score; it also names the solver
  int first_seed = 0;
  int seeds = kDefaultSeeds;
  Conditions conditions{.limits = {2}};
  int bonus = 0;         // that only these conditions give
  bool is_twin = false;  // another solver of this strength
  int unscored_from = kAllSeeds;
  int noise = 0;
};

// A database in memory, in which a case's score is known from the solver and the seed.
class Season {
 public:
  explicit Season(std::uint64_t seed)
      : rng(seed), like_{.problem = {"toy", "1"}, .objective = static_cast<Objective>(seed % 2)} {
    contest.metric = static_cast<Metric>(seed / 2 % 4);
    for (int input = 0; input < kAllSeeds; ++input) sizes_.push_back(rng.between(2000, 4000));
  }

  Run run(const Attempted& what) {
    Run run = like_;
    run.name = std::to_string(++runs_);
    run.solver.command = std::to_string(what.strength) + (what.is_twin ? " " + run.name : "");
    run.conditions = what.conditions;
    relate_to_contest(run.conditions, contest);
    std::vector<CaseRef> plan;
    for (int seed = what.first_seed; seed < what.first_seed + what.seeds; ++seed)
      plan.push_back({store.add_case(like_.problem, std::to_string(seed) + inputs, {}, ""), seed});
    store.create_run(run, plan, nullptr);
    for (const Slot& slot : store.plan(run.id)) {
      const int seed = static_cast<int>(*slot.input.seed);
      const int gain = what.strength + what.bonus + rng.between(-what.noise, what.noise);
      const Result scored{.score = sizes_[seed] + (run.objective == Objective::kMaximise ? gain : -gain)};
      store.record(run.id, slot.position, seed < what.unscored_from ? scored : Result{Verdict::kInternalError}, {});
    }
    return run;
  }

  Attempted any_contest_run() {
    const int first = rng.chance(0.5) ? 0 : rng.between(0, 30);
    return {rng.between(1, 20), first, rng.chance(0.4) ? kDefaultSeeds : rng.between(1, 30)};
  }

  // It scores more than any run under the contest's conditions.
  Attempted any_experiment() {
    Attempted what = any_contest_run();
    what.bonus = 100;
    const std::array<Conditions, 6> kinds{{{.limits = {20}},
                                           {.limits = {2, 4096}},
                                           {.limits = {2, 0, 0.5}},
                                           {.limits = {20}, .work = 1000},
                                           {.limits = {2}, .settings = {{"M", "1"}}},
                                           {.limits = {2}, .where = "M==1"}}};
    what.conditions = kinds[rng.below(kinds.size())];
    return what;
  }

  void run_some() {
    for (int count = rng.between(1, 8); count > 0; --count) run(any_contest_run());
  }

  History history() const { return {store, like_, contest}; }
  RunId holder() const { return history().title().holder.value().solver_id; }
  int best_strength() const { return std::stoi(history().title().holder.value().solver.command); }

  std::vector<std::optional<double>> relative_scores(const std::vector<Run>& runs) const {
    const History all = history();
    std::vector<std::optional<double>> scores;
    scores.reserve(runs.size());
    for (const Run& run : runs) scores.push_back(all.board({&run, 1}).summary(0).relative);
    return scores;
  }

  Rng rng;
  Contest contest{.limits = {2}, .default_seeds = "0-11"};
  std::string inputs;  // the generator's version
  Store store{"/no such folder/ahc.db", Store::IfMissing::kActEmpty};

 private:
  Run like_;
  std::vector<int> sizes_;
  int runs_ = 0;
};

void check_on_random_seasons(auto law) {
  for (std::uint64_t seed = 0; seed < 64 && !testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Season season(seed);
    law(season);
  }
}

TEST(Title, OnlyEverPassesToAStrongerSolver) {
  check_on_random_seasons([](Season& season) {
    season.run(season.any_contest_run());
    for (int count = 0; count < 15; ++count) {
      const auto [solver, strength] = std::pair(season.holder(), season.best_strength());
      Attempted next = season.rng.chance(0.3) ? season.any_experiment() : season.any_contest_run();
      next.is_twin = season.rng.chance(0.3);
      season.run(next);
      EXPECT_TRUE(season.holder() == solver || season.best_strength() > strength);
    }
  });
}

TEST(Title, GoesToTheStrongestOnceAllHaveTheDefaultSeeds) {
  check_on_random_seasons([](Season& season) {
    std::vector<Attempted> runs(season.rng.between(1, 8));
    int strongest = 0;
    for (Attempted& run : runs) strongest = std::max(strongest, (run = season.any_contest_run()).strength);
    // In two halves, since all of a solver's runs are evidence.
    for (const Attempted& run : std::vector(runs)) {
      runs.insert(runs.end(), {{run.strength, 0, 5}, {run.strength, 5, kDefaultSeeds - 5}, season.any_experiment()});
    }
    std::ranges::shuffle(runs, std::mt19937_64(season.rng.below(1000)));
    for (const Attempted& run : runs) season.run(run);
    EXPECT_EQ(season.best_strength(), strongest);
    EXPECT_EQ(experiment_text(season.history().best()->run.conditions), "");
  });
}

TEST(Title, NeedsAVerdictOnAPartOfTheHoldersCases) {
  check_on_random_seasons([](Season& season) {
    const int first = season.rng.between(0, 3);
    const int seeds = season.rng.between(1, 20);
    season.run({5, first, seeds});
    const Attempted challenger{6, season.rng.between(0, 25), season.rng.between(1, 25)};
    season.run(challenger);
    const int from = std::max(first, challenger.first_seed);
    const int shared = std::min(first + seeds, challenger.first_seed + challenger.seeds) - from;
    const bool has_evidence = shared == seeds || (from == 0 && shared >= kDefaultSeeds) || shared >= 6;
    EXPECT_EQ(season.best_strength(), has_evidence ? 6 : 5);
    EXPECT_EQ(season.history().title_with_rivals().rivals.size(), has_evidence ? 0U : 1U);
  });
}

TEST(Title, IsNotMovedByATieOtherSeedsOrUnscoredCases) {
  check_on_random_seasons([](Season& season) {
    season.run_some();
    season.run({season.best_strength()});
    const RunId holder = season.holder();
    season.run({.strength = season.best_strength(), .is_twin = true});
    season.run({.strength = 100, .first_seed = kAllSeeds - 1, .seeds = 1});
    season.run({.strength = 101, .seeds = 40, .unscored_from = season.rng.between(1, 39)});
    EXPECT_EQ(season.holder(), holder);
  });
}

TEST(Title, IsNotWonByTheLuckiestOfSeveralRuns) {
  check_on_random_seasons([](Season& season) {
    season.run({10});
    for (const int luck : {-3, -2, 0, 3}) season.run({.strength = 8, .bonus = luck});
    EXPECT_EQ(season.best_strength(), 10);
  });
}

TEST(Title, UsuallyFindsTheStrongestThroughNoise) {
  int found = 0;
  check_on_random_seasons([&](Season& season) {
    std::vector strengths{10, 20, 30, 40, 50};
    std::ranges::shuffle(strengths, std::mt19937_64(season.rng.below(1000)));
    for (const int strength : strengths) {
      season.run({.strength = strength, .seeds = 3, .noise = 10});
      season.run({.strength = strength, .noise = 10});
    }
    found += season.best_strength() == 50;
  });
  EXPECT_GE(found, 63);
}

TEST(Title, StaysThroughAChangeOfTheContestUntilItsHolderIsRunAgain) {
  check_on_random_seasons([](Season& season) {
    season.run({5});
    season.run({10});
    Attempted now{0};
    if (season.rng.chance(0.5)) {
      season.inputs = " again";
    } else {
      season.contest.limits = now.conditions.limits = {1};
    }
    season.contest.default_seeds = "0-2";
    const auto run_now = [&](int strength, int bonus) {
      return season.run({.strength = strength, .conditions = now.conditions, .bonus = bonus});
    };
    run_now(9, 0);
    EXPECT_EQ(season.best_strength(), 10);
    // It has lost much by the change, and its old results do not make up for that.
    const bool has_suffered = season.rng.chance(0.5);
    const auto again = run_now(10, has_suffered ? -2 : 0);
    EXPECT_EQ(season.best_strength(), has_suffered ? 9 : 10);
    EXPECT_TRUE(has_suffered || season.history().best()->run.id == again.id);
  });
}

TEST(Title, GoesToTheWinnerOfADuelButNotWithoutOne) {
  check_on_random_seasons([](Season& season) {
    season.run({10});
    const int pairs = season.rng.chance(0.5) ? 3 : 15;
    const int strength = season.rng.chance(0.5) ? 11 : 9;
    std::array sides{strength, 10};
    if (season.rng.chance(0.5)) std::ranges::reverse(sides);
    for (const int side : sides) season.run({side, 40, pairs, {.limits = {2}, .has_fresh_seeds = true}});
    EXPECT_EQ(season.best_strength(), pairs == 15 ? std::max(strength, 10) : 10);
  });
}

TEST(Title, OfADuelsWinnerIsNotLostToLuckOnTheDefaultSeeds) {
  Season season(0);
  season.run({.strength = 9, .bonus = 5});
  season.run({.strength = 10, .bonus = 5});
  for (const int side : {20, 10}) season.run({side, 40, 15, {.limits = {2}, .has_fresh_seeds = true}});
  const auto on_defaults = season.run({.strength = 20, .bonus = -7});
  EXPECT_EQ(season.history().best()->run.id, on_defaults.id);
}

TEST(Title, GivenByHandStaysUntilAnotherSolverHasNewResults) {
  check_on_random_seasons([](Season& season) {
    season.run_some();
    const auto chosen = season.run(season.rng.chance(0.5) ? Attempted{0} : Attempted{0, 0, 3, {.limits = {9}}});
    season.store.grant_title(chosen.id, "1", /*is_by_hand=*/true);
    EXPECT_EQ(season.history().best()->run.id, chosen.id);
    season.run({-1});
    season.run({0, 0, 20});
    EXPECT_EQ(season.best_strength(), 0);
    season.run({25});
    EXPECT_EQ(season.best_strength(), 25);
  });
}

TEST(Title, AmongExperimentsPrefersAllKindsOfInput) {
  check_on_random_seasons([](Season& season) {
    std::vector<Attempted> runs{{.strength = 50, .conditions = {.limits = {2}, .settings = {{"M", "1"}}}}};
    for (const int strength : {1, 2, 3}) runs.push_back({.strength = strength, .conditions = {{20}, 1000}});
    std::ranges::shuffle(runs, std::mt19937_64(season.rng.below(1000)));
    for (const Attempted& run : runs) season.run(run);
    EXPECT_EQ(season.best_strength(), 3);
  });
}

TEST(RelativeScores, AreNotLoweredByAnExperiment) {
  check_on_random_seasons([](Season& season) {
    season.run({7});
    season.run({8});
    season.run_some();
    const auto runs = season.store.runs();
    const auto before = season.relative_scores(runs);
    for (int count = 0; count < 4; ++count) season.run(season.any_experiment());
    const auto after = season.relative_scores(runs);
    for (std::size_t run = 0; run < runs.size(); ++run) {
      if (runs[run].planned == kDefaultSeeds && season.store.plan(runs[run].id).front().input.seed == 0U) {
        EXPECT_EQ(after[run], before[run]);
      }
    }
  });
}

TEST(RelativeScores, FollowTheSolversWhateverCasesTheyRan) {
  check_on_random_seasons([](Season& season) {
    for (int count = 0; count < 3; ++count) season.run_some();
    const Scoreboard board = season.history().board(season.store.runs());
    std::map<int, double> by_strength;
    for (std::size_t run = 0; run < board.runs().size(); ++run) {
      const std::optional<double> relative = board.summary(run).relative;
      if (!relative) continue;
      const int strength = std::stoi(board.runs()[run].run.solver.command);
      EXPECT_NEAR(by_strength.try_emplace(strength, *relative).first->second, *relative, 1e-12);
    }
    EXPECT_TRUE(std::ranges::is_sorted(by_strength, {}, [](const auto& entry) { return entry.second; }));
  });
}

}  // namespace
}  // namespace ahc
