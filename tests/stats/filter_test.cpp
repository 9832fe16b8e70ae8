#include "stats/filter.hpp"

#include <gtest/gtest.h>

namespace ahc {
namespace {

bool keeps_sample_case(const std::string& condition) {
  const CaseRef input{.seed = 7};
  const Features features{{"N", 30}, {"eps", 0.1}};
  const Result result{.score = 100, .usage = {1500}, .reported = {{"mode", "beam"}, {"score", "999"}}};
  return Filter(condition).keeps({&input, &features, &result});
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

TEST(Filter, RefusesWhatItCannotRead) {
  for (const char* condition : {"", "N", "N>", ">3", "N>3 M>4", "N>x", "N>3 and", "(N>3)", "verdict=ok", "1<N<3"}) {
    EXPECT_THROW(Filter{condition}, InputError) << condition;
  }
}

}  // namespace
}  // namespace ahc
