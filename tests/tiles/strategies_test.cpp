#include <gmock/gmock.h>

#include <sstream>

#include "kit/toy_game.hpp"
#include "problems/tiles/official.hpp"
#include "support/vocabulary.hpp"
#include "tiles/solver.hpp"

namespace ahc::tiles {
namespace {

std::string answer_by(const std::string& strategy, const Input& input, int work, const KeyValues& parameters = {}) {
  Settings settings;
  settings.set(setting::kStrategy, strategy);
  settings.set(setting::kWork, std::to_string(work));
  for (const auto& [key, value] : parameters) settings.set(setting::of_parameter(key), value);
  std::istringstream in(to_text(input));
  return solve(solver(), settings, in);
}

int score_by(const std::string& strategy, const Input& input, int work, const KeyValues& parameters = {}) {
  const ScoreDetail detail = compute_score_detail(input, answer_by(strategy, input, work, parameters));
  EXPECT_EQ(detail.error, "") << strategy << " on a board of " << input.size;
  return detail.score;
}

class TilesStrategy : public testing::TestWithParam<std::string> {};

TEST_P(TilesStrategy, IsValidOnAnyBoardAndBudget) {
  for (const int size : {1, 2, 3, 7, 20}) {
    const Input input = generate_input(size, size);
    for (const int work : {0, 1, 50, 3000}) {
      EXPECT_GE(score_by(GetParam(), input, work), input.points[input.start]);
      if (GetParam() != "anneal") score_by(GetParam(), input, work, {{"depth", "4"}});
    }
  }
}

TEST_P(TilesStrategy, EqualsExhaustiveSearchOnTinyBoards) {
  for (int seed = 0; seed < 12; ++seed) {
    const Input input = generate_input(seed, 3);
    const std::int64_t best = kit::best_score(State(input), 9).value();
    // Annealing starts from the start alone here, and playouts are random, so that neither is led by the evaluator.
    const bool plays_out = GetParam() == "monte-carlo" || GetParam() == "mcts";
    KeyValues parameters;
    if (GetParam() == "anneal") parameters["beam_share"] = "0";
    if (plays_out) parameters["noise"] = "1e9";
    const int score = score_by(GetParam(), input, 40'000, parameters);
    EXPECT_TRUE(GetParam() == "greedy" ? score <= best : score == best) << seed << ": " << score << " for " << best;
  }
}

INSTANTIATE_TEST_SUITE_P(, TilesStrategy,
                         testing::Values("greedy", "random", "dfs", "beam", "chokudai", "monte-carlo", "mcts",
                                         "anneal"));

TEST(TilesBeam, GivesOneAnswerWithEitherEngine) {
  for (int seed = 0; seed < 6; ++seed) {
    const Input input = generate_input(seed, 16);
    const std::string width = seed % 2 == 0 ? "0" : "150";
    EXPECT_EQ(answer_by("beam", input, 10'000, {{"width", width}, {"engine", "undo"}}),
              answer_by("beam", input, 10'000, {{"width", width}, {"engine", "copy"}}));
  }
}

TEST(TilesBeam, GoesFarWhenItKeepsTheBoardOpen) {
  const Input input = generate_input(1000);
  const KeyValues narrow{{"width", "100"}, {"cap", "2"}};
  KeyValues by_points = narrow;
  by_points["evaluator"] = "points";
  EXPECT_GT(score_by("beam", input, 200'000, narrow), 50'000);
  EXPECT_LT(score_by("beam", input, 200'000, by_points), 40'000);
}

TEST(TilesBeam, GainsFromTheOutlook) {
  int gain = 0;
  for (int seed = 1000; seed < 1008; ++seed) {
    const Input input = generate_input(seed, 20);
    gain += score_by("beam", input, 20'000) - score_by("beam", input, 20'000, {{"outlook", "0"}});
  }
  EXPECT_GT(gain, 0);
}

TEST(TilesAnnealing, EveryMoveGainsWhatItPromised) {
  for (int size = 1; size <= 14; ++size) {
    const Input input = generate_input(size, size);
    Annealing annealing;
    annealing.schedule.checks_gains = true;
    annealing.longest = 2 + size;
    Context context{Budget::of_work(10'000)};
    EXPECT_EQ(compute_score_detail(input, to_text(annealing(input, context))).error, "");
  }
}

TEST(TilesSolver, RefusesAParameterOfAnotherStrategy) {
  const auto run = [] { answer_by("greedy", generate_input(0, 3), 10, {{"width", "5"}}); };
  EXPECT_THAT(run, testing::ThrowsMessage<InputError>(testing::HasSubstr("unknown parameter 'width'")));
}

}  // namespace
}  // namespace ahc::tiles
