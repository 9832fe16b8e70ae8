// Every tree search, held to exhaustive search on toy games and on the maze's State.
#include <functional>
#include <string>

#include "kit/toy_game.hpp"
#include "maze/input.hpp"
#include "maze/state.hpp"
#include "search/beam.hpp"
#include "search/chokudai.hpp"
#include "search/dfs.hpp"
#include "search/greedy.hpp"
#include "search/mcts.hpp"
#include "search/monte_carlo.hpp"
#include "search/random.hpp"

namespace ahc::search {
namespace {

using kit::FullToy;
using kit::PlainToy;
using kit::ToyGame;

constexpr int kToyGames = 60;
constexpr int kAmpleWork = 20'000;
constexpr int kToyTurns = 12;

template <class S>
using AnySearch = std::function<void(Task<S, ByScore>&)>;

template <class S>
AnySearch<S> search_named(const std::string& name) {
  if (name == "greedy") return Greedy{};
  if (name == "random") return Random{};
  if (name == "dfs") return Dfs{};
  if (name == "restarting_dfs") return Dfs{.patience = 3, .noise = kMostNoise};
  if (name == "fitted_beam") return Beam{};
  if (name == "undo_beam") return Beam{.width = 1000, .engine = Engine::kUndo};
  if (name == "copy_beam") return Beam{.width = 1000, .engine = Engine::kCopy};
  if (name == "chokudai") return Chokudai{};
  if (name == "monte_carlo") return MonteCarlo{};
  return Mcts{};
}

class EverySearch : public testing::TestWithParam<std::string> {
 protected:
  // The others settle on early moves, so no budget makes them exact.
  static bool is_thorough() { return GetParam() != "greedy" && GetParam() != "restarting_dfs"; }

  template <class S>
  static auto plan_of(const S& root, std::int64_t work, int turns = kToyTurns, int depth = 0) {
    Context context{Budget::of_work(work)};
    return play(search_named<S>(GetParam()), root, context, depth, ByScore{}, {.turns = turns});
  }

  template <class S>
  static void expect_best_answer(const S& root, int turns, std::int64_t work, int depth = 0) {
    const auto score = kit::checked_score(root, plan_of(root, work, turns, depth));
    const auto best = kit::best_score(root, turns);
    EXPECT_TRUE(is_thorough() ? score == best : score <= best) << score.value_or(-1) << " for " << best.value_or(-1);
  }
};

// The best score at the end of a line of `depth` moves, or of a shorter one that ends the game in an answer.
std::optional<std::int64_t> best_outlook(const FullToy& state, int depth) {
  const auto actions = kit::actions_of(state);
  if (depth == 0 || (actions.empty() && state.is_answer())) return state.score();
  std::optional<std::int64_t> best;
  for (const auto& action : actions) best = std::max(best, best_outlook(kit::after(state, action), depth - 1));
  return best;
}

TEST_P(EverySearch, FindsTheBestAnswerOfAToyGame) {
  for (int seed = 0; seed < kToyGames; ++seed) {
    SCOPED_TRACE(seed);
    const ToyGame game(seed, 1 + seed % 10);
    expect_best_answer(PlainToy(game), kToyTurns, kAmpleWork);
    expect_best_answer(FullToy(game), kToyTurns, kAmpleWork);
    expect_best_answer(FullToy(game), 2, kAmpleWork);
  }
}

// With the optional members that the maze's own search does not need.
struct FullMaze : maze::State {
  using maze::State::State;

  FullMaze apply(Action action) {
    const FullMaze before = *this;
    maze::State::apply(action);
    return before;
  }
  void undo(const FullMaze& before) { *this = before; }
  std::uint64_t hash() const { return mix_bits(index()); }
};

TEST_P(EverySearch, FindsAShortestRouteThroughAMaze) {
  for (const char* text : {"2 3 1\nS.E\n0#.\n", "1 5 0\nS$#$E\n", "2 3 2\nS1E\n.0#\n", "1 3 0\nS#E\n"}) {
    SCOPED_TRACE(text);
    const maze::Input input = maze::parse_input({"maze", text}, maze::format_named("gems"));
    expect_best_answer(FullMaze(input.mazes.at(0)), 6, kAmpleWork);
    kit::checked_score(FullMaze(input.mazes.at(0)), plan_of(FullMaze(input.mazes.at(0)), 500, 20, 4));
  }
}

TEST_P(EverySearch, ChoosesTheFirstActionOfTheBestOutlook) {
  for (int seed = 0; seed < kToyGames; ++seed) {
    const ToyGame game(seed);
    const FullToy root(game);
    const int depth = 1 + seed % 3;
    Context context{Budget::of_work(kAmpleWork)};
    const auto action = choose(search_named<FullToy>(GetParam()), root, context, {.depth = depth, .turns_left = 10});
    ASSERT_EQ(action.has_value(), has_action(root));
    EXPECT_EQ(context.budget.work_done(), kAmpleWork / 10) << "a turn takes its share of the budget";
    if (!action || !is_thorough()) continue;
    EXPECT_EQ(best_outlook(kit::after(root, *action), depth - 1), best_outlook(root, depth)) << seed;
  }
}

TEST_P(EverySearch, StaysLegalAndRepeatsOnAnyBudget) {
  for (int seed = 0; seed < kToyGames; ++seed) {
    const ToyGame game(seed, 80);
    const int depth = seed % 2 * 3;
    const auto plan = plan_of(PlainToy(game), seed * seed / 4, 80, depth);
    kit::checked_score(PlainToy(game), plan);
    EXPECT_TRUE(plan == plan_of(PlainToy(game), seed * seed / 4, 80, depth));
  }
}

TEST_P(EverySearch, ReturnsTheRootIfItHasNoAction) {
  for (const bool is_answer : {false, true}) {
    ToyGame game(0, 1);
    game.nodes[0].is_answer = is_answer;
    for (const int depth : {0, 3}) {
      const auto plan = plan_of(FullToy(game), kAmpleWork, kToyTurns, depth);
      EXPECT_TRUE(plan.actions.empty());
      EXPECT_EQ(plan.is_answer, is_answer);
    }
  }
}

TEST_P(EverySearch, StillFinishesAGameOnNoBudget) {
  ToyGame game(0, 3);
  game.nodes = {{{{1, 2}, {1, 5}}, false}, {{{2, 7}, {2, 1}}, false}, {{}, true}};
  for (const Budget& budget : {Budget::of_work(0), Budget::of_seconds(0)}) {
    Context context{budget};
    const auto search = search_named<FullToy>(GetParam());
    EXPECT_EQ(kit::checked_score(FullToy(game), plan(search, FullToy(game), context)), 12);
    EXPECT_EQ(choose(search, FullToy(game), context, {.depth = 2}), FullToy::Action(1));
  }
}

TEST_P(EverySearch, ReportsEachBetterAnswer) {
  for (int seed = 0; seed < kToyGames; ++seed) {
    const ToyGame game(seed, 30);
    std::optional<std::int64_t> latest;
    const auto listen = [&](const Plan<FullToy::Action>& better) {
      EXPECT_GT(kit::checked_score(FullToy(game), better), latest);
      latest = better.score;
    };
    Context context{Budget::of_work(500)};
    const auto best = plan(search_named<FullToy>(GetParam()), FullToy(game), context, {}, {.on_better_answer = listen});
    EXPECT_EQ(kit::checked_score(FullToy(game), best), latest);
  }
}

INSTANTIATE_TEST_SUITE_P(, EverySearch,
                         testing::Values("greedy", "random", "dfs", "restarting_dfs", "fitted_beam", "undo_beam",
                                         "copy_beam", "chokudai", "monte_carlo", "mcts"),
                         [](const auto& test) { return test.param; });

TEST(WidthOne, IsGreedy) {
  for (int seed = 0; seed < kToyGames; ++seed) {
    ToyGame game(seed, 40);
    for (auto& node : game.nodes) node.is_answer = node.edges.empty();
    const auto actions_by = [&](const AnySearch<FullToy>& search) {
      Context context{Budget::of_work(kAmpleWork)};
      return plan(search, FullToy(game), context);
    };
    std::int64_t naive = 0;
    for (int node = 0; !game.nodes[node].edges.empty();) {
      const auto best = std::ranges::max(game.nodes[node].edges, {}, &ToyGame::Edge::gain);
      naive += best.gain;
      node = best.to;
    }
    EXPECT_EQ(actions_by(Greedy{}).score, naive);
    // A beam also sees the answers beside its line.
    EXPECT_GE(actions_by(Beam{.width = 1}).score, naive);
    EXPECT_GE(actions_by(Chokudai{.width = 1}).score, naive);
  }
}

}  // namespace
}  // namespace ahc::search
