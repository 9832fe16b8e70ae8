#include "core/solver.hpp"

#include <gmock/gmock.h>

#include <climits>
#include <nlohmann/json.hpp>
#include <sstream>
#include <tuple>

#include "core/text.hpp"

namespace ahc {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

const IntegerParameter kFactor{"factor", 2, 1, 9, "a \"quoted\" meaning"};

Solver<int, double> arithmetic_solver() {
  return {.read = [](std::istream& in, const Settings&) { return std::stoi(read_text(in).content); },
          .write = [](int, double answer, const Settings&) { return real_to_string(answer); },
          .strategies = {{"multiply", "", {kFactor}, [](int n, Context& context) { return n * context[kFactor]; }},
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
       {std::pair("AHC_STRATEGY=mutliply", "did you mean 'multiply'"),
        std::pair("AHC_PARAM_facter=1", "did you mean 'factor'"), std::pair("AHC_PARAM_factor=10", "from 1 to 9"),
        std::pair("AHC_WORK=-1", "0 or more"), std::pair("AHC_TIME_LIMIT=nan", "above 0")}) {
    const auto attempt = [text = settings] { solve_seven(text); };
    EXPECT_THAT(attempt, ThrowsMessage<InputError>(HasSubstr(message)));
  }
}

TEST(Solver, ListsItselfAsJson) {
  const auto listing = nlohmann::json::parse(listing_json(arithmetic_solver().listing()));
  const nlohmann::json expected{{"key", "factor"},
                                {"type", "integer"},
                                {"default", 2},
                                {"min", 1},
                                {"max", 9},
                                {"log", false},
                                {"meaning", "a \"quoted\" meaning"}};
  EXPECT_EQ(listing.at("strategies").at(0).at("parameters").at(0), expected);
}

TEST(Parameter, GivesEachTypeOfValueAndItsDefault) {
  const IntegerParameter count{"count", INT_MAX, INT_MIN, INT_MAX, ""};
  const RealParameter share{"share", 0.1, 0, 1, ""};
  const ChoiceParameter order{"order", "far", {"near", "far"}, ""};
  const auto values = [&](std::string_view compiled) {
    const Settings settings = Settings::of_this_process(compiled);
    return std::tuple(count.value_in(settings), share.value_in(settings), order.value_in(settings));
  };
  EXPECT_EQ(values("AHC_PARAM_counter=1\nAHC_PARAM_share"), std::tuple(INT_MAX, 0.1, "far"));
  EXPECT_EQ(values("AHC_PARAM_count=-2147483648\nAHC_PARAM_share=1e-3\nAHC_PARAM_order=near"),
            std::tuple(INT_MIN, 0.001, "near"));
  for (const auto& [settings, message] :
       {std::pair("AHC_PARAM_count=2.5", "whole number from -2147483648 to 2147483647, not '2.5'"),
        std::pair("AHC_PARAM_share=1=1", "a number from 0 to 1, not '1=1'"),
        std::pair("AHC_PARAM_order=1", "unknown order '1'")}) {
    const auto attempt = [&, text = settings] { values(text); };
    EXPECT_THAT(attempt, ThrowsMessage<InputError>(HasSubstr(message)));
  }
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
