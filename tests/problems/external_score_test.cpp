#include <gtest/gtest.h>

#include "problems/external/score_reader.hpp"

namespace ahc::external {
namespace {

Judgement usual_reading(const std::string& output, const std::string& errors = "", int status = 0) {
  return ScoreReader(std::nullopt, /*zero_is_valid=*/true).read({status, output, errors});
}

TEST(ScoreReader, FindsTheScoreOnEitherStream) {
  EXPECT_EQ(usual_reading("Score = 12\n").score, 12);
  EXPECT_EQ(usual_reading("", "note\r\nScore = 12\r\nMeasurement count = 0").score, 12);
  EXPECT_EQ(usual_reading("987654321\n").score, 987654321);
  EXPECT_EQ(usual_reading("Score = 0\nScore = 7\n").score, 7);
  EXPECT_EQ(usual_reading("Score = -5").score, -5);
}

TEST(ScoreReader, KeepsEveryDigit) {
  EXPECT_EQ(usual_reading("Score = 9007199254740993\n").score, 9007199254740993);
  EXPECT_EQ(usual_reading("Score = 12.00\n").score, 12);
  EXPECT_THROW(usual_reading("Score = 12.5\n"), InputError);
  EXPECT_THROW(usual_reading("Score = 9223372036854775808\n"), InputError);
}

TEST(ScoreReader, AZeroBesideAnErrorIsAWrongAnswer) {
  EXPECT_EQ(usual_reading("bad move\nScore = 0\n").error, "bad move");
  EXPECT_EQ(usual_reading("Score = 0\nbad move\n").error, "bad move");
  EXPECT_EQ(usual_reading("Score = 0\n", "bad move\n").error, "bad move");
  EXPECT_EQ(usual_reading("0\n", "bad move\n").error, "bad move");
  EXPECT_EQ(usual_reading("", "bad move\nScore = 0\nScore = 4321\n").error, "bad move");
}

TEST(ScoreReader, AZeroAloneIsAScoreOnlyWhereItCanBeOne) {
  EXPECT_EQ(usual_reading("Score = 0\nNumber of loops = 0\n").score, 0);
  EXPECT_FALSE(ScoreReader(std::nullopt, /*zero_is_valid=*/false).read({0, "Score = 0\n"}).accepted());
}

TEST(ScoreReader, NoScoreOrAFailedToolIsAWrongAnswer) {
  EXPECT_EQ(usual_reading("", "[WA] too long\n").error, "[WA] too long");
  EXPECT_FALSE(usual_reading("").accepted());
  EXPECT_FALSE(usual_reading("1\n2\n").accepted());
  EXPECT_FALSE(usual_reading("Score = 5\n", "", 101).accepted());
}

TEST(ScoreReader, NoScoreQuotesTheToolAndNamesThePattern) {
  const Judgement judgement = usual_reading("", "Total Cost = 5\n");
  EXPECT_EQ(judgement.error, "Total Cost = 5");
  EXPECT_NE(judgement.note.find("score_pattern"), std::string::npos);
}

TEST(ScoreReader, AnAnswerThatTheErrorQuotesIsNoScore) {
  EXPECT_EQ(usual_reading("Parse error: Score = 999\n").error, "Parse error: Score = 999");
  EXPECT_EQ(usual_reading("Parse error: \x1b[2J\xff\nScore = 0\n").error, R"(Parse error: \x1B[2J\xFF)");
}

TEST(ScoreReader, TakesPatternsAsPahcerWritesThem) {
  const ScoreReader named(R"((?m)^\s*(Total|Sum)\s*:\s*(?P<score>\d+)\s*$)", true);
  EXPECT_EQ(named.read({0, "Total: 3\n\nSum: 4\n"}).score, 4);
  EXPECT_EQ(named.read({0, "oops\nTotal: 0\n"}).error, "oops");
  EXPECT_EQ(ScoreReader(R"(cost (\d*))", true).read({0, "the cost is\nthe cost 0 in all\n"}).score, 0);
  EXPECT_THROW(ScoreReader("(", true), InputError);
  EXPECT_THROW(ScoreReader(R"(Score = \d+)", true), InputError);
}

}  // namespace
}  // namespace ahc::external
