#include "search/anneal.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <numeric>

namespace ahc::search {
namespace {

constexpr int kBitCount = 6;

// Each setting of six bits has a random score, so most peaks are not the highest.
struct RuggedBits {
  std::uint64_t seed;
  unsigned bits = 0;

  std::int64_t score_of(unsigned setting) const {
    return static_cast<std::int64_t>(mix_bits(seed * 64 + setting) % 100);
  }
  std::int64_t score() const { return score_of(bits); }
  std::int64_t recomputed_score() const { return score(); }
};

struct FlipBit {
  int exaggeration = 0;
  unsigned bit = 0;

  std::optional<std::int64_t> propose(const RuggedBits& solution, Rng& rng, double /*threshold*/) {
    bit = 1U << rng.below(kBitCount);
    return solution.score_of(solution.bits ^ bit) - solution.score() + exaggeration;
  }
  void apply(RuggedBits& solution) const { solution.bits ^= bit; }
};

struct Counts {
  int tries = 0;
  int accepted = 0;
};

// Always offers the same loss, and changes nothing.
struct FixedLoss {
  std::optional<std::int64_t> loss;
  Counts* counts;

  std::optional<std::int64_t> propose(RuggedBits& /*solution*/, Rng& /*rng*/, double /*threshold*/) const {
    ++counts->tries;
    return loss ? std::optional(-*loss) : std::nullopt;
  }
  void apply(RuggedBits& /*solution*/) const { ++counts->accepted; }
};

TEST(Anneal, FindsTheHighestPeak) {
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    const RuggedBits start{seed};
    std::int64_t highest = 0;
    for (unsigned bits = 0; bits < 1U << kBitCount; ++bits) highest = std::max(highest, start.score_of(bits));
    Context context{Budget::of_work(5000)};
    EXPECT_EQ(anneal({.checks_gains = true}, start, context, Kind{"flip", 1, FlipBit{}}).score(), highest);
    EXPECT_EQ(context.budget.work_done(), 5000);
  }
}

struct FlipFirst {
  bool forgets = false;
  std::int64_t* highest_seen = nullptr;
  unsigned bit = 0;

  std::optional<std::int64_t> change(RuggedBits& solution, Rng& rng, double /*threshold*/) {
    const std::int64_t before = solution.score();
    if (rng.chance(0.1)) return std::nullopt;
    bit = 1U << rng.below(kBitCount);
    solution.bits ^= bit;
    if (highest_seen != nullptr) *highest_seen = std::max({*highest_seen, before, solution.score()});
    return solution.score() - before;
  }
  void roll_back(RuggedBits& solution) const { solution.bits ^= forgets ? 0 : bit; }
};

TEST(Anneal, KeepsTheBestThatAMoveWhichRollsBackHasSeen) {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    const RuggedBits start{seed};
    std::int64_t highest = start.score();
    Context context{Budget::of_work(40), Rng(seed)};
    const RuggedBits best = anneal({.checks_gains = true}, start, context, Kind{"flip", 1, FlipFirst{false, &highest}});
    EXPECT_EQ(best.score(), highest);
  }
}

TEST(Anneal, NamesAMoveThatRollsBackWrongly) {
  Context context{Budget::of_work(100)};
  const auto run = [&] { anneal({.checks_gains = true}, RuggedBits{1}, context, Kind{"lazy", 1, FlipFirst{true}}); };
  EXPECT_THAT(run, testing::ThrowsMessage<std::logic_error>(testing::HasSubstr("'lazy' was rolled back")));
}

TEST(Anneal, StartsEachPhaseAtHot) {
  Context context{Budget::of_work(40'000)};
  context.budget.spend(20'000);
  for (const double share : {0.5, 1.0}) {
    const Anneal schedule{.hot = 1e6, .cold = 1e-6, .checks_gains = false, .share = share};
    Counts counts;
    anneal(schedule, RuggedBits{0}, context, Kind{"lose", 1, FixedLoss{1, &counts}});
    EXPECT_EQ(counts.tries, 10'000);
    EXPECT_NEAR(counts.accepted, 4800, 200) << "the loss is small for half of the phase";
  }
}

TEST(Anneal, ClimbsToALocalPeakAtTemperatureZero) {
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    Context context{Budget::of_work(500)};
    const RuggedBits start{seed};
    const RuggedBits peak = anneal({.hot = 0}, start, context, Kind{"flip", 1, FlipBit{}});
    Counts losses;
    context.budget = Budget::of_work(500);
    anneal({.hot = 0}, start, context, Kind{"lose", 1, FixedLoss{1, &losses}});
    EXPECT_EQ(losses.accepted, 0);
    for (int bit = 0; bit < kBitCount; ++bit) EXPECT_LE(peak.score_of(peak.bits ^ 1U << bit), peak.score());
  }
}

TEST(Anneal, TellsOfAClimbWhileItLasts) {
  Context context{Budget::of_work(5000)};
  Annealer annealer({.hot = 0}, RuggedBits{1}, context, Kind{"flip", 1, FlipBit{}});
  double last_heard = 1;
  annealer.on_best = [&](const RuggedBits&) { last_heard = context.budget.progress(); };
  std::move(annealer).run();
  EXPECT_LT(last_heard, 0.5);
}

TEST(Anneal, TriesKindsByWeightAndAcceptsByMetropolis) {
  Context context{Budget::of_work(40'000)};
  std::array<Counts, 4> kinds{};
  anneal({.hot = 10, .cold = 10, .checks_gains = false, .off = 4}, RuggedBits{0}, context,
         Kind{"lose", 3, FixedLoss{10, kinds.data()}}, Kind{"never", 0, FixedLoss{0, &kinds[1]}},
         Kind{"pass", 1, FixedLoss{std::nullopt, &kinds[2]}}, Kind{"off", 9, FixedLoss{0, &kinds[3]}});
  EXPECT_NEAR(kinds[0].tries, 30'000, 400);
  EXPECT_NEAR(kinds[0].accepted, 30'000 * std::exp(-1), 400);
  EXPECT_EQ(kinds[1].tries + kinds[3].tries, 0);
  EXPECT_EQ(kinds[2].tries, 40'000 - kinds[0].tries);
  EXPECT_EQ(kinds[2].accepted, 0);
}

struct SlowLoss : FixedLoss {
  static int work() { return 50; }
};

TEST(Anneal, ChargesTheWorkOfAMove) {
  Context context{Budget::of_work(100'000)};
  Counts counts;
  anneal({.checks_gains = false}, RuggedBits{0}, context, Kind{"slow", 1, SlowLoss{{1, &counts}}});
  EXPECT_EQ(counts.tries, 2000);
}

// Each step adds 1.
struct Count {
  int steps = 0;
  int score() const { return steps; }
  int recomputed_score() const { return steps; }
};

struct Step {
  static int propose(Count& /*count*/, Rng& /*rng*/, double /*threshold*/) { return 1; }
  static void apply(Count& count) { ++count.steps; }
};

TEST(Anneal, RestartsFromTheFirstSolutionWithinItsShare) {
  Context context{Budget::of_work(8000)};
  const Anneal schedule{.checks_gains = true, .share = 0.5, .restarts = 3};
  EXPECT_NEAR(anneal(schedule, Count{}, context, Kind{"step", 1, Step{}}).steps, 1000, 1);
  EXPECT_NEAR(context.budget.work_done(), 4000, 1);
}

TEST(Anneal, KeepsTheBestOfAllRestarts) {
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    const RuggedBits start{seed};
    std::int64_t highest = start.score();
    Context context{Budget::of_work(40), Rng(seed)};
    const Kind flip{"flip", 1, FlipFirst{false, &highest}};
    EXPECT_EQ(anneal({.checks_gains = true, .restarts = 4}, start, context, flip).score(), highest);
  }
}

// Its sum is kept in a float, so it drifts.
struct Reals {
  std::array<float, 8> values{};
  float sum = 0;

  double score() const { return sum; }
  double recomputed_score() const { return std::accumulate(values.begin(), values.end(), 0.0); }
};

struct SetReal {
  double exaggeration = 0;
  int at = 0;
  float change = 0;

  double propose(const Reals& reals, Rng& rng, double /*threshold*/) {
    at = rng.below(8);
    change = static_cast<float>(rng.unit()) - reals.values[at];
    return change + exaggeration;
  }
  void apply(Reals& reals) const { reals.values[at] += change, reals.sum += change; }
};

TEST(Anneal, AllowsRealScoresToDriftButNotAWrongGain) {
  const auto run = [](double exaggeration) {
    Context context{Budget::of_work(300'000)};
    return anneal({.hot = 1, .cold = 0, .checks_gains = true}, Reals{}, context, Kind{"set", 1, SetReal{exaggeration}});
  };
  EXPECT_GT(run(0).score(), 7.9);
  EXPECT_THAT([&] { run(1e-3); }, testing::ThrowsMessage<std::logic_error>(testing::HasSubstr("'set'")));
}

TEST(Anneal, ReturnsTheStartOnNoBudget) {
  Context context{Budget::of_work(0)};
  EXPECT_EQ(anneal({}, RuggedBits{1, 5}, context, Kind{"flip", 1, FlipBit{}}).bits, 5U);
}

TEST(Anneal, NamesAMoveWhoseGainIsWrong) {
  Context context{Budget::of_work(100)};
  const auto run = [&] { anneal({.checks_gains = true}, RuggedBits{1}, context, Kind{"boast", 1, FlipBit{1}}); };
  EXPECT_THAT(run, testing::ThrowsMessage<std::logic_error>(testing::HasSubstr("'boast'")));
}

TEST(Anneal, CoolsFromHotToCold) {
  EXPECT_DOUBLE_EQ(temperature_at(0, 100, 1), 100);
  EXPECT_DOUBLE_EQ(temperature_at(0.5, 100, 1), 10);
  EXPECT_DOUBLE_EQ(temperature_at(1, 100, 1), 1);
  EXPECT_DOUBLE_EQ(temperature_at(0.5, 100, 0), 50);
}

}  // namespace
}  // namespace ahc::search
