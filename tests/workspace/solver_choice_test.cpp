#include "workspace/solver_choice.hpp"

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "kit/parameters.hpp"

namespace ahc {
namespace {

const StrategyInfo kBeam{
    "beam", "", {kit::number_parameter("width", 10, 1, 100), kit::number_parameter("cap", 0, 0, 9)}};
const StrategyInfo kGreedy{"greedy", "", {}};
const Listing kTwo{{kBeam, kGreedy}};
const Listing kOne{{kBeam}};

const SolverSpec kOwn{.command = "./own"};
const SolverSpec kBuiltIn{.command = "tiles_solver", .is_built_in = true};
const SolverSpec kOfRun{.command = "./own", .parameters = {{"width", "7"}}};
const SolverSpec kOther{.command = "./other"};

const ProblemConfig kPlain = [] {
  ProblemConfig config;
  config.solver = "./own";
  return config;
}();

ProblemConfig with_width(std::optional<std::string> strategy = {}) {
  ProblemConfig config = kPlain;
  config.strategy = std::move(strategy);
  config.parameters = {{"width", "50"}};
  return config;
}

// Each choice as `STRATEGY KEY=VALUE...`, or else the error.
std::string outcome_of(const ProblemConfig& config, const std::vector<Candidate>& candidates) {
  try {
    std::string text;
    for (const SolverChoice& choice : choose_solvers(config, candidates)) {
      text += (text.empty() ? "" : "; ") + choice.solver.strategy.value_or("-");
      for (const auto& [key, value] : choice.solver.parameters) text += " " + key + "=" + value;
    }
    return text;
  } catch (const InputError& error) {
    return std::string("error: ") + error.what();
  }
}

TEST(SolverChoice, FollowsTheTable) {
  struct Row {
    ProblemConfig config;
    Candidate candidate;
    const char* outcome;  // a regular expression
  };
  const std::vector<Row> table{
      // The defaults of ahc.toml belong to the default strategy, named or not.
      {kPlain, {{}, kOwn, kTwo}, "-"},
      {kPlain, {{}, kBuiltIn, kTwo}, "beam"},
      {with_width(), {{}, kOwn, kTwo}, "- width=50"},
      {with_width(), {{.strategy = "beam"}, kOwn, kTwo}, "beam width=50"},
      {with_width(), {{.strategy = "beam"}, kBuiltIn, kTwo}, "beam width=50"},
      {with_width(), {{.strategy = "greedy"}, kOwn, kTwo}, "greedy"},
      {with_width("beam"), {{.strategy = "beam"}, kOwn, {}}, "beam width=50"},
      {with_width("greedy"), {{.strategy = "beam"}, kOwn, kTwo}, "beam"},
      {with_width("gone"), {{.strategy = "beam"}, kOwn, kTwo}, "beam"},
      {with_width(), {{.strategy = "any"}, kOwn, {}}, "any"},
      {with_width(), {{.parameters = {{"width", "3"}, {"cap", "1"}}}, kOwn, kTwo}, "- cap=1 width=3"},
      // Names and values are checked, wherever they come from.
      {kPlain, {{.strategy = "baem"}, kOwn, kTwo}, "error: .*did you mean 'beam'.*"},
      {kPlain, {{.strategy = "baem"}, kOwn, kOne}, "error: .*did you mean 'beam'.*"},
      {with_width("baem"), {{}, kOwn, kOne}, "error: .*did you mean 'beam'.*"},
      {with_width("greedy"), {{}, kOwn, kTwo}, "error: unknown parameter 'width'.*"},
      {kPlain, {{.parameters = {{"width", "0"}}}, kOwn, kTwo}, "error: .*from 1 to 100.*"},
      {kPlain, {{.parameters = {{"any", "1"}}}, kOwn, {}}, "- any=1"},
      // A run brings its own defaults, and a command has none.
      {with_width("greedy"), {{.run = "old"}, kOfRun, {}}, "- width=7"},
      {with_width(), {{.strategy = "beam", .run = "old"}, kOfRun, kTwo}, "beam width=7"},
      {with_width(), {{.strategy = "greedy", .run = "old"}, kOfRun, kTwo}, "greedy"},
      {kPlain, {{.run = "old", .parameters = {{"widht", "1"}}}, kOfRun, kTwo}, "error: .*did you mean 'width'.*"},
      {with_width("beam"), {{.command = "./other"}, kOther, {}}, "-"},
      {kPlain, {{.run = "old", .parameters = {{"cap", "1"}}}, {.strategy = "mine"}, kOne}, "mine cap=1"},
      // Another command may pick any strategy.
      {kPlain, {{.command = "./other", .parameters = {{"cap", "99"}}}, kOther, {{kGreedy, kBeam}}}, "- cap=99"},
      {kPlain, {{.command = "./other", .parameters = {{"any", "1"}}}, kOther, kTwo}, "error: unknown parameter.*"},
      {kPlain, {{.run = "old", .parameters = {{"any", "1"}}}, kOther, kTwo}, "error: unknown parameter.*"},
  };
  for (const Row& row : table) {
    EXPECT_THAT(outcome_of(row.config, {row.candidate}), testing::MatchesRegex(row.outcome))
        << "row " << &row - table.data();
  }
}

TEST(SolverChoice, ASweptParameterGoesToTheStrategiesThatHaveIt) {
  const auto swept = [](const char* strategy, const char* width, std::size_t group = 0) {
    return Candidate{{.strategy = strategy, .parameters = {{"width", width}}, .group = group}, kOwn, kTwo};
  };
  EXPECT_EQ(outcome_of(kPlain, {swept("beam", "1"), swept("beam", "2"), swept("greedy", "1"), swept("greedy", "2")}),
            "beam width=1; beam width=2; greedy");
  EXPECT_EQ(outcome_of(kPlain, {swept("beam", "1"), swept("beam", "1")}), "beam width=1; beam width=1");
  EXPECT_EQ(outcome_of(kPlain, {swept("beam", "1"), swept("greedy", "1", 1), swept("greedy", "1", 2)}),
            "beam width=1; greedy; greedy");
  EXPECT_THAT(outcome_of(kPlain, {swept("greedy", "1")}), testing::StartsWith("error: unknown parameter"));
}

TEST(SolverChoice, GivesTheParametersOfTheStrategyThatRuns) {
  const auto declared = [](const Candidate& candidate) { return choose_solvers(kPlain, {candidate}).at(0).declared; };
  EXPECT_EQ(declared({{}, kOwn, kTwo})->size(), 2U);
  EXPECT_EQ(declared({{.strategy = "greedy"}, kOwn, kTwo})->size(), 0U);
  EXPECT_FALSE(declared({{}, kOwn, {}}));
}

}  // namespace
}  // namespace ahc
