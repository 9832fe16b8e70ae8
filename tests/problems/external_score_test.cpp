#include <gmock/gmock.h>

#include <random>

#include "problems/external/score_reader.hpp"
#include "support/format.hpp"

namespace ahc::external {
namespace {

Judgement usual_reading(const std::string& output, const std::string& errors = "", int status = 0) {
  return ScoreReader(std::nullopt, /*zero_is_valid=*/true).read({status, output, errors});
}

TEST(ScoreReader, FindsTheScoreOnEitherStream) {
  EXPECT_EQ(usual_reading("Score = 12\n").score, 12);
  EXPECT_EQ(usual_reading("", "note\r\nScore = 12\r\nMeasurement count = 0").score, 12);
  EXPECT_EQ(usual_reading("987654321\n").score, 987654321);
  EXPECT_EQ(usual_reading("123\n0.52\n").score, 123);
  EXPECT_EQ(usual_reading("Score = 0\nScore = 7\n").score, 7);
  EXPECT_EQ(usual_reading("Score = -5").score, -5);
}

TEST(ScoreReader, KeepsEveryDigit) {
  EXPECT_EQ(usual_reading("Score = 9007199254740993\n").score, 9007199254740993);
  EXPECT_EQ(usual_reading("Score = 12.00\n").score, 12);
  EXPECT_THROW(usual_reading("Score = 12.5\n"), InputError);
  EXPECT_THROW(usual_reading("Score = 9223372036854775808\n"), InputError);
}

auto asks_for(const std::string& scale) {
  return testing::ThrowsMessage<InputError>(testing::EndsWith("score_scale = " + scale));
}

TEST(ScoreReader, AFractionIsNeverRoundedWithoutAScale) {
  EXPECT_THAT([] { usual_reading("Score = 12.5\n"); }, asks_for("1000000"));
  EXPECT_THAT([] { usual_reading(".53\n"); }, asks_for("1000000"));
  EXPECT_THAT([] { usual_reading("Score = 1.2E-7\n"); }, asks_for("1000000000000"));
  EXPECT_THAT([] { usual_reading("Score = 1000000000000.5\n"); }, asks_for("100"));
  EXPECT_EQ(usual_reading("Score = 1.2345678E7\n").score, 12345678);
}

TEST(ScoreReader, APatternDoesNotCutANumber) {
  for (const char* const pattern :
       {R"(cost: (\d+))", R"((\d+) points)", R"(cost: ([\d.]+))", R"((\d+\.\d))", R"(: (\d+)\b.*)"}) {
    EXPECT_EQ(ScoreReader(pattern, true, 100).read({0, "cost: 12.75 points"}).score, 1275) << pattern;
    EXPECT_EQ(ScoreReader(pattern, true).read({0, "cost: 1.25E7 points"}).score, 12500000) << pattern;
  }
  for (const auto& [said, score] : {std::pair{".5 points", 50}, {"1e6 points", 100000000}, {"No.5 points", 500}})
    EXPECT_EQ(ScoreReader(R"((\d+) points)", true, 100).read({0, said}).score, score) << said;
  EXPECT_EQ(ScoreReader(R"(cost: (\d+))", true).read({0, "cost: 12. 5 are left"}).score, 12);
}

TEST(ScoreReader, AScoreThatRoundsToZeroIsNoWrongAnswer) {
  EXPECT_EQ(ScoreReader(std::nullopt, true, 10).read({0, "note\nScore = 0.01"}).score, 0);
  EXPECT_THROW(ScoreReader(std::nullopt, false, 10).read({0, "Score = 0.01"}), InputError);
  EXPECT_EQ(ScoreReader(std::nullopt, true, 10).read({0, "bad move\nScore = 0.0"}).error, "bad move");
}

TEST(ScoreReader, AMatchWithoutTheGroupIsAFailure) {
  const ScoreReader reader(R"(Score = (?:-1\.0|(\S+)))", true);
  EXPECT_EQ(reader.read({0, "Score = 3.0\n"}).score, 3);
  EXPECT_FALSE(reader.read({0, "Score = -1.0\n"}).accepted());
  const Judgement judgement = reader.read({0, "bad move\nScore = -1.0\n"});
  EXPECT_EQ(judgement.error + judgement.note, "bad move");
}

TEST(WholeScore, AgreesWithWholeNumberArithmetic) {
  std::mt19937_64 random(1);
  const auto power = [](Score exponent) { return static_cast<Score>(std::llround(std::pow(10, exponent))); };
  for (int trial = 0; trial < 5000; ++trial) {
    const auto below = [&](Score limit) { return static_cast<Score>(random() % limit); };
    const Score digits = below(power(1 + below(9)));
    const Score decimals = 1 + below(9);
    const Score scale = power(below(9));
    const Score expected = (2 * digits * scale + power(decimals)) / (2 * power(decimals));
    const std::string plain = fmt::format("{}.{:0{}}", digits / power(decimals), digits % power(decimals), decimals);
    ASSERT_EQ(whole_score(plain, scale), expected) << plain;
    ASSERT_EQ(whole_score(fmt::format("-{}e-{}", digits, decimals), scale), -expected) << plain;
  }
  EXPECT_EQ(whole_score("9007199254740.993", 1000), 9007199254740993);
  for (const char* const written : {"9223372036854775807.5", "1e19", "1e99999", "1.2.3", ".", "-", "nan"})
    EXPECT_THROW(whole_score(written, 1), InputError) << written;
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
