#include "search/anneal.hpp"

#include <gmock/gmock.h>

#include <algorithm>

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

// Always offers the same loss, and changes nothing.
struct FixedLoss {
  std::optional<std::int64_t> loss;

  std::optional<std::int64_t> propose(RuggedBits& /*solution*/, Rng& /*rng*/, double /*threshold*/) const {
    return loss ? std::optional(-*loss) : std::nullopt;
  }
  static void apply(RuggedBits& /*solution*/) {}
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
    const auto kinds = Annealer(schedule, RuggedBits{0}, context, Kind{"lose", 1, FixedLoss{1}}).run().kinds;
    EXPECT_EQ(kinds[0].tries, 10'000);
    EXPECT_NEAR(kinds[0].accepted, 4800, 200) << "the loss is small for half of the phase";
  }
}

TEST(Anneal, ClimbsToALocalPeakAtTemperatureZero) {
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    Context context{Budget::of_work(500)};
    const RuggedBits start{seed};
    const auto [peak, kinds] = Annealer({.hot = 0}, start, context, Kind{"flip", 1, FlipBit{}}).run();
    EXPECT_EQ(kinds[0].gain, peak.score() - start.score()) << "it never went down";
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
  const auto [best, kinds] =
      Annealer({.hot = 10, .cold = 10, .checks_gains = false}, RuggedBits{0}, context, Kind{"lose", 3, FixedLoss{10}},
               Kind{"never", 0, FixedLoss{0}}, Kind{"pass", 1, FixedLoss{}})
          .run();
  EXPECT_NEAR(kinds[0].tries, 30'000, 400);
  EXPECT_NEAR(kinds[0].accepted, 30'000 * std::exp(-1), 400);
  EXPECT_EQ(kinds[0].gain, -10 * kinds[0].accepted);
  EXPECT_EQ(kinds[1].tries, 0);
  EXPECT_EQ(kinds[2].tries, 40'000 - kinds[0].tries);
  EXPECT_EQ(kinds[2].accepted, 0);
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
