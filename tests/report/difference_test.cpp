#include "report/difference.hpp"

#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

namespace ahc {
namespace {

const PairedGain kGain{.pairs = 100, .wins = 70, .ties = 5, .losses = 25, .mean = 120, .interval = Interval{80, 160}};

TEST(Difference, HasTheDirectionOfTheScore) {
  EXPECT_EQ(Difference(kGain, Metric::kAbsolute, Objective::kMaximise).lines(),
            "  +120 points a case, 95% interval +80 to +160\n  70 wins, 5 ties, 25 losses on 100 shared cases\n");
  const Difference minimising(kGain, Metric::kAbsolute, Objective::kMinimise);
  EXPECT_TRUE(minimising.lines().starts_with("  -120 points a case (less is better), 95% interval -160 to -80\n"));
  EXPECT_EQ(minimising.verdict().text, "better");
  EXPECT_EQ(minimising.fields().dump(),
            R"({"difference":-120.0,"fixed_failures":0,"interval":[-160.0,-80.0],"losses":25,)"
            R"("new_failures":0,"ties":5,"wins":70})");
}

TEST(Difference, APercentageIsAGainWhateverTheObjective) {
  const Difference difference({.pairs = 1, .wins = 1, .mean = 0.0125}, Metric::kRelative, Objective::kMinimise);
  EXPECT_EQ(difference.mean_text(), "+1.25%");
  EXPECT_EQ(difference.interval_text(), "-");
  EXPECT_TRUE(difference.fields().at("interval").is_null());
}

}  // namespace
}  // namespace ahc
