#include "tiles/strip/guide.hpp"

#include <gtest/gtest.h>

#include <map>

#include "strip/naive.hpp"
#include "tiles/strip/branch.hpp"
#include "tiles/strip/kernel_avx2.hpp"

namespace ahc::tiles::strip {
namespace {

// The formula in kernel.hpp, one level at a time.
std::vector<Level> naive_transfer(const Transfer& transfer, const std::vector<Level>& in, std::vector<Level> out) {
  if (!transfer.keep_higher) std::ranges::fill(out, 0);
  for (int rest = 0; rest < transfer.rests; ++rest) {
    const int parity = (std::popcount(rest & transfer.crossings) + int{transfer.odd}) % 2;
    for (int before = 0; before <= transfer.span; ++before) {
      for (int after = 0; after <= transfer.span; ++after) {
        const bool is_u_turn = parity == 1 && before == transfer.span && after == 0 && rest % 2 == 1;
        if (transfer.forbids_u_turn && is_u_turn) continue;
        const int level = in[after * transfer.rests + rest] - transfer.cost[(*transfer.moves)[parity][before][after]];
        Level& best = out[rest << transfer.span | before];
        best = std::max<int>(best, level);
      }
    }
  }
  return out;
}

std::vector<Level> random_levels(int count, int limit, Rng& rng) {
  std::vector<Level> levels(count);
  for (Level& level : levels) level = rng.below(limit);
  return levels;
}

MoveMatrix random_matrix(Rng& rng) {
  MoveMatrix matrix;
  for (auto& half : matrix) {
    for (auto& row : half) std::ranges::generate(row, [&] { return static_cast<Walked>(rng.below(4)); });
  }
  return matrix;
}

class StripKernel : public testing::TestWithParam<Kernel> {};
INSTANTIATE_TEST_SUITE_P(Both, StripKernel, testing::Values(kPortableKernel, fastest_kernel()),
                         [](const auto& info) { return info.index == 0 ? "Portable" : "Fastest"; });

TEST_P(StripKernel, TransfersByTheFormula) {
  Rng rng(1);
  for (int trial = 0; trial < 200; ++trial) {
    const int size = 1 << (trial < 8 ? kMostColumns : rng.between(kFewestColumns, 11));
    const int span = rng.between(1, 2);
    const MoveMatrix matrix = random_matrix(rng);
    const std::vector<Level> costs = random_levels(3, 100, rng);
    const Transfer transfer{.moves = &matrix,
                            .cost = {costs[0], costs[1], costs[2], kTopLevel},
                            .span = span,
                            .rests = size >> span,
                            .crossings = static_cast<unsigned>(rng.below(size >> span)),
                            .odd = rng.chance(0.5),
                            .forbids_u_turn = rng.chance(0.5),
                            .keep_higher = rng.chance(0.5)};
    const std::vector<Level> in = random_levels(size, kTopLevel + 1, rng);
    std::vector<Level> out = random_levels(size, kTopLevel + 1, rng);
    const std::vector<Level> expected = naive_transfer(transfer, in, out);
    GetParam().transfer(transfer, in.data(), out.data());
    ASSERT_EQ(out, expected) << "trial " << trial;
  }
}

TEST_P(StripKernel, RaisesTheHighestLevelToTheTop) {
  constexpr int kSize = 1 << kFewestColumns;
  Rng rng(2);
  for (int highest_at = 0; highest_at < kSize; ++highest_at) {
    std::vector<Level> in = random_levels(kSize, 100, rng);
    in[highest_at] = rng.between(100, kTopLevel);
    std::vector<Level> out(kSize);
    const Level lift = GetParam().raise(in.data(), out.data(), kSize);
    ASSERT_EQ(lift, kTopLevel - in[highest_at]);
    for (Level& level : in) level += lift;
    ASSERT_EQ(out, in);
  }
}

// The best score when loops are free, by going forward with every Mask and no table.
int best_with_loops(const Sweep& sweep) {
  std::map<Mask, int> scores{{sweep.first_mask(), 0}};
  Scratch<Branch> children;
  for (const Step& step : sweep.steps()) {
    for (const auto& [mask, score] : std::exchange(scores, {})) {
      Fork(step, sweep.columns()).take_all(std::array{Branch{score, mask, 0}}, children);
      for (const Branch& child : children.items()) {
        int& best = scores.try_emplace(child.mask, child.score).first->second;
        best = std::max(best, child.score);
      }
    }
  }
  return scores.at(0);
}

TEST(StripGuide, IsTheBestScoreWithLoopsAndTighterWithoutNewUTurns) {
  Rng rng(3);
  Guide guide(fastest_kernel());
  int tighter = 0;
  for (int trial = 0; trial < 300; ++trial) {
    const Input input = naive::random_input(10, rng);
    const Floor floor(input);
    const Path path = naive::path_along(input, floor, naive::random_walk(input, rng));
    const auto gain = [&](Cell cell) { return input.points[cell] / 2 & -kPointsPerLevel; };
    Sweep sweep(floor);
    if (!sweep.plan(naive::random_window(input.size, 9, rng), path, gain)) continue;

    guide.fill(sweep, UTurns::kAny);
    const int with_loops = guide.before_stage(0)[sweep.first_mask()];
    ASSERT_EQ(with_loops, best_with_loops(sweep)) << "trial " << trial;

    guide.fill(sweep, UTurns::kOnlyPresent);
    const int without_u_turns = guide.before_stage(0)[sweep.first_mask()];
    int present = 0;
    for (const Step& step : sweep.steps()) present += step.gain[step.present.walked];
    ASSERT_GE(without_u_turns, present);
    ASSERT_LE(without_u_turns, with_loops);
    tighter += int{without_u_turns < with_loops};
  }
  EXPECT_GT(tighter, 20);
}

}  // namespace
}  // namespace ahc::tiles::strip
