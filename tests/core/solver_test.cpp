#include "core/solver.hpp"

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <sstream>

#include "core/text.hpp"
#include "core/tunable_strategy.hpp"

namespace ahc {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

struct Multiply {
  int factor = 2;

  void declare(Tunables& tunables) { tunables.integer(factor, "factor", 1, 9, "a \"quoted\" meaning"); }
  double operator()(int n, Context& /*context*/) const { return n * factor; }
};

Solver<int, double> arithmetic_solver() {
  return {.read = [](std::istream& in, const Settings&) { return std::stoi(read_text(in).content); },
          .write = [](int, double answer, const Settings&) { return real_to_string(answer); },
          .strategies = {tunable_strategy<int, double>("multiply", "", Multiply{}),
                         {"budget", "", {}, [](int, Context& context) { return context.budget.size(); }}}};
}

std::string solve_seven(std::string_view compiled_settings) {
  std::istringstream in("7");
  return solve(arithmetic_solver(), Settings::of_this_process(compiled_settings), in);
}

TEST(Solver, RunsTheStrategyThatTheSettingsName) {
  EXPECT_EQ(solve_seven(""), "14");
  EXPECT_EQ(solve_seven("AHC_PARAM_factor=3"), "21");
  EXPECT_EQ(solve_seven("AHC_STRATEGY=budget\nAHC_WORK=55\n"), "55");
}

TEST(Solver, LetsTheEnvironmentOverrideWhatIsCompiledIn) {
  setenv("AHC_PARAM_factor", "5", 1);
  EXPECT_EQ(solve_seven("AHC_PARAM_factor=3"), "35");
  unsetenv("AHC_PARAM_factor");
}

TEST(Solver, RefusesBadSettings) {
  for (const auto& [settings, message] :
       {std::pair("AHC_STRATEGY=mutliply", "unknown strategy 'mutliply' (known: multiply, budget)"),
        std::pair("AHC_PARAM_facter=1", "unknown parameter 'facter' (known: factor"),
        std::pair("AHC_PARAM_factor=10", "from 1 to 9"), std::pair("AHC_WORK=-1", "0 or more"),
        std::pair("AHC_TIME_LIMIT=nan", "above 0")}) {
    const auto attempt = [text = settings] { solve_seven(text); };
    EXPECT_THAT(attempt, ThrowsMessage<InputError>(HasSubstr(message)));
  }
}

TEST(Solver, ListsItselfAsJson) {
  const auto listing = nlohmann::json::parse(internal::listing_of(arithmetic_solver().strategies));
  const nlohmann::json expected{{"key", "factor"},
                                {"type", "integer"},
                                {"default", 2},
                                {"min", 1},
                                {"max", 9},
                                {"log", false},
                                {"meaning", "a \"quoted\" meaning"}};
  EXPECT_EQ(listing.at("strategies").at(0).at("parameters").at(0), expected);
}

TEST(Budget, SplitsWorkWithoutLosingAny) {
  Budget whole = Budget::of_work(100);
  double handed_out = 0;
  for (int turns_left = 7; turns_left > 0; --turns_left) handed_out += whole.split(1.0 / turns_left).size();
  EXPECT_EQ(handed_out, 100);
  EXPECT_TRUE(whole.exhausted());
  EXPECT_TRUE(Budget::of_work(0).exhausted());
}

}  // namespace
}  // namespace ahc
