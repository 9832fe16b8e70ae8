#include <gmock/gmock.h>

#include "core/random.hpp"
#include "stats/expression.hpp"
#include "support/format.hpp"

namespace ahc {
namespace {

bool keeps_sample_case(const std::string& condition) {
  const CaseRef input{.seed = 7};
  const Features features{{"N", 30}, {"eps", 0.1}, {"max-degree", 4}};
  const Result result{
      .score = 100,
      .usage = {1500},
      .reported = {{"mode", "beam"}, {"score", "999"}, {"host2", "a-b/c"}, {"cc", "g++"}, {"2opt", "5"}}};
  return Filter(condition).keeps({&input, &features, &result, 0.5});
}

TEST(Filter, ComparesNumbersAndWords) {
  for (const char* condition :
       {"N>=30", "N <= 30", "N=30.0", "eps==0.1", "N!=31", "seed<8", "time>1.4", "mode=beam", "verdict!=WA"}) {
    EXPECT_TRUE(keeps_sample_case(condition)) << condition;
  }
  for (const char* condition : {"N>30", "N<30", "N!=30", "mode!=beam", "mode>3", "absent=1", "absent!=1"}) {
    EXPECT_FALSE(keeps_sample_case(condition)) << condition;
  }
}

TEST(Filter, AndBindsTighterThanOr) {
  EXPECT_TRUE(keeps_sample_case("N=1 and seed=1 or score=100"));
  EXPECT_FALSE(keeps_sample_case("N=1 || seed=7 && score=1"));
  EXPECT_FALSE(keeps_sample_case("N=30,seed=1"));
}

TEST(Filter, ASolverCannotReportItsOwnScore) { EXPECT_TRUE(keeps_sample_case("score=100 and data.score=999")); }

TEST(Filter, ComputesAndKnowsTheRelativeScore) {
  for (const char* condition :
       {"N/seed>4", "N-seed*2==16", "(N-seed)*2==46", "seed%2==1", "-N<-2e+1", "eps>1e-3", "N>seed", "N==score-70",
        "relative<0.6", "(N=1 or seed=7) and(score=100)", "N - -1 == 31"}) {
    EXPECT_TRUE(keeps_sample_case(condition)) << condition;
  }
  for (const char* condition : {"N/0>1", "N/0<=1", "N+absent>0", "N+mode>0", "N=1 and (seed=1 or score=100)"}) {
    EXPECT_FALSE(keeps_sample_case(condition)) << condition;
  }
}

TEST(Filter, HasPowersAndFunctions) {
  for (const char* condition :
       {"2^3^2==512", "-2^2==-4", "2^-1==0.5", "2*N^2==1800", "floor(-eps)==-1", "log(exp(0))==0", "min(N,5,9)==5",
        "max(N, 2*N)==60", "if(N<5,1/0,2)==2", "if((N>1,seed>1),3,4)==3,N==30"}) {
    EXPECT_TRUE(keeps_sample_case(condition)) << condition;
  }
  for (const char* condition : {"log(0)<1", "(-1)^0.5<9", "min(absent,1)==1"})
    EXPECT_FALSE(keeps_sample_case(condition)) << condition;
}

TEST(Filter, AListItemMayHaveEdges) {
  const std::vector<Expression> items = Expression::parse_list("--by", "min(N,M):-1:2.5, eps");
  EXPECT_THAT(mapped(items, &Expression::text), testing::ElementsAre("min(N,M)", "eps"));
  EXPECT_THAT(items[0].edges(), testing::ElementsAre(-1, 2.5));
  EXPECT_THROW(Expression::parse_list("--by", "N:5:5"), InputError);
}

TEST(Filter, AWordOrAQuotedNameMayHoldSigns) {
  EXPECT_THROW(Filter("max-degree==4").check_names({"max-degree"}), InputError);
  for (const char* condition :
       {"`max-degree`==4", "N>`max-degree`", "host2==\"a-b/c\"", "host2==a-b/c", "cc==g++", "mode!=/tmp/a", "2opt>4"}) {
    EXPECT_TRUE(keeps_sample_case(condition)) << condition;
    EXPECT_NO_THROW(Filter(condition).check_names({"N", "max-degree", "host2", "data.host2", "cc", "mode", "2opt"}))
        << condition;
  }
}

// Its text with only the parentheses that it needs, its value, and how tightly it binds.
std::tuple<std::string, long double, int> random_arithmetic(Rng& rng, int depth) {
  if (depth == 0 || rng.chance(0.2)) {
    const int number = rng.between(0, 9);
    return number == 0 ? std::tuple("N", 30.0L, 2)
                       : std::tuple<std::string, long double, int>(std::to_string(number), number, 2);
  }
  const char sign = "+-*"[rng.below(3)];
  const int binding = sign == '*' ? 1 : 0;
  const auto [left, a, lefts] = random_arithmetic(rng, depth - 1);
  const auto [right, b, rights] = random_arithmetic(rng, depth - 1);
  const std::string text = (lefts < binding ? "(" + left + ")" : left) + std::string(rng.below(2), ' ') + sign +
                           (rights <= binding ? "(" + right + ")" : right);
  return {text, sign == '*' ? a * b : a + (sign == '+' ? b : -b), binding};
}

TEST(Filter, AgreesWithATreeOnRandomArithmetic) {
  Rng rng(1);
  for (int trial = 0; trial < 1000; ++trial) {
    const auto [text, value, binding] = random_arithmetic(rng, 3);
    EXPECT_TRUE(keeps_sample_case(fmt::format("{}=={:.0f}", text, value))) << text;
  }
}

TEST(Filter, RefusesWhatItCannotReadWithItsColumn) {
  const auto error_in = [](const std::string& condition) -> std::string {
    try {
      Filter(condition).check_names({"N", "M", "verdict"});
      return "";
    } catch (const InputError& error) {
      return error.what();
    }
  };
  const std::vector<std::pair<std::string, int>> faults{{"", 1},
                                                        {"N", 2},
                                                        {"N>", 3},
                                                        {">3", 1},
                                                        {"N>3 M>4", 5},
                                                        {"N>x", 3},
                                                        {"N>3 and", 8},
                                                        {"verdict=ok", 9},
                                                        {"1<N<3", 4},
                                                        {"(N>3", 5},
                                                        {"N>3)", 4},
                                                        {"N*/2>1", 3},
                                                        {"N and M>1", 3},
                                                        {"(N>3)+1>0", 6},
                                                        {"N==2*Mm", 6},
                                                        {"N==Mm-5", 4},
                                                        {"sin(N)>0", 1},
                                                        {"log(N,M)>0", 6},
                                                        {"if(N,1,2)>0", 5},
                                                        {"if(N>1,1)>0", 9},
                                                        {"`N>1", 1},
                                                        {"\"a\"+1>0", 4},
                                                        {std::string(100'000, '('), 101},
                                                        {std::string(100'000, '-'), 101}};
  for (const auto& [condition, column] : faults) {
    EXPECT_THAT(error_in(condition), testing::StartsWith(fmt::format("--where:1:{}: ", column)))
        << condition.substr(0, 20);
  }
}

TEST(Filter, AnyLengthIsSafe) {
  std::string sum = "0";
  for (int term = 0; term < 50'000; ++term) sum += "+1";
  EXPECT_TRUE(keeps_sample_case(sum + "==50000"));
}

}  // namespace
}  // namespace ahc
