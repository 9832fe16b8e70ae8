#include "tune/space.hpp"

#include <gtest/gtest.h>

#include "config/config.hpp"
#include "core/internal/program.hpp"
#include "core/random.hpp"
#include "kit/parameters.hpp"
#include "workspace/solver_job.hpp"

namespace ahc {
namespace {

using Kind = SearchRange::Kind;

using kit::number_parameter;

const Parameters kDeclared{number_parameter("width", 10, 1, 1'000'000, Scale::kLog),
                           number_parameter("hot", 2.5, 0.0, 100.0),
                           {.type = Parameter::Type::kChoice,
                            .key = "order",
                            .meaning = "",
                            .preset = "near",
                            .choices = {"near", "far", "any"}}};

TEST(SearchRange, ReadsEveryKind) {
  EXPECT_EQ(parse_search_range("x", "-3..7").kind, Kind::kInteger);
  EXPECT_EQ(parse_search_range("x", "0..1.0").kind, Kind::kReal);
  const SearchRange logarithmic = parse_search_range("x", " 1e-3 .. 10 :log");
  EXPECT_TRUE(logarithmic.is_log && logarithmic.low == 0.001 && logarithmic.high == 10);
  EXPECT_EQ(parse_search_range("x", "a, b c").choices, (std::vector<std::string>{"a", "b c"}));
}

TEST(SearchRange, RefusesSlips) {
  for (const char* text : {"", "5", "1..", "..1", "2..1", "1..1", "0..1:log", "1..2:lin", "a,,b", "a,a", "0..1e99"}) {
    EXPECT_THROW(parse_search_range("x", text), InputError) << text;
  }
  EXPECT_THROW(parse_search_range("a b", "0..1"), InputError);
}

TEST(SearchSpace, IsAllThatIsDeclaredWithTheGivenValuesAsDefaults) {
  const SearchSpace space = make_search_space({.declared = kDeclared, .given = {{"hot", "90"}}});
  EXPECT_EQ(space.defaults, (KeyValues{{"width", "10"}, {"hot", "90"}, {"order", "near"}}));
  EXPECT_TRUE(space.ranges.at("width").is_log);
}

TEST(SearchSpace, ALogarithmicRangeFromZeroIsSearchedFromNearIt) {
  const SearchSpace space =
      make_search_space({.declared = Parameters{number_parameter("hot", 50.0, 0.0, 500.0, Scale::kLog),
                                                number_parameter("cap", 0, 0, 9, Scale::kLog)}});
  EXPECT_EQ(space.ranges.at("hot").text(), "0.5..500:log");
  EXPECT_EQ(space.ranges.at("cap").text(), "1..9:log");
}

TEST(SearchSpace, ADefaultOutsideTheRangeWidensItButTakesNoPartOfALogarithmicOneAway) {
  const Parameters declared{number_parameter("eps", 0.0, 0.0001, 1.0, Scale::kLog), number_parameter("n", 12, 0, 9)};
  const Listing listing = parse_listing(internal::listing_json(internal::strategy_json("only", "", declared)));
  const SearchSpace space = make_search_space({.declared = listing.strategies.at(0).parameters});
  EXPECT_EQ(space.ranges.at("eps").text(), "0.0001..1:log");
  EXPECT_EQ(space.ranges.at("n").text(), "0..12");
}

TEST(SearchSpace, ARequestNarrowsItAndKeepsTheDeclaredKind) {
  const SearchSpace space = make_search_space({.declared = kDeclared,
                                               .requested = {{"hot", "1..5"}, {"width", "1..1000000"}},
                                               .configured = {{"order", "near,far"}}});
  EXPECT_EQ(space.ranges.size(), 2U);
  EXPECT_EQ(space.ranges.at("hot").kind, Kind::kReal);
}

TEST(SearchSpace, AConfiguredSpaceForAnotherStrategyIsPassedOver) {
  EXPECT_EQ(make_search_space({.declared = kDeclared, .configured = {{"hot", "1..5"}}}).ranges.size(), 1U);
  EXPECT_EQ(make_search_space({.declared = kDeclared, .configured = {{"depth", "1..5"}}}).ranges.size(), 3U);
}

TEST(SearchSpace, ARangeTooWideToSampleIsTunedOnlyWhenNarrowed) {
  Parameters declared = kDeclared;
  declared.push_back(number_parameter<std::uint64_t>("salt", 1, 0, UINT64_MAX));
  EXPECT_FALSE(make_search_space({.declared = declared}).ranges.contains("salt"));
  EXPECT_THROW(make_search_space({.declared = declared, .requested = {{"salt", ""}}}), InputError);
  EXPECT_EQ(make_search_space({.declared = declared, .requested = {{"salt", "0..9"}}}).ranges.at("salt").high, 9);
}

TEST(SearchSpace, RefusesWhatTheSolverWould) {
  for (const auto& request : std::vector<KeyValues>{
           {{"hot", "1..101"}}, {{"width", "1..2.5"}}, {{"order", "near,odd"}}, {{"order", "0..1"}}, {{"hat", ""}}}) {
    EXPECT_THROW(make_search_space({.declared = kDeclared, .requested = request}), InputError);
  }
  EXPECT_THROW(make_search_space({}), InputError);
}

TEST(SearchSpace, ReadsTheRepeatsAndTheTunedRangeOfAListing) {
  const Listing listing = parse_listing(R"({"strategies":[{"name":"a","summary":"","parameters":[
      {"key":"eps","type":"real","default":0,"min":0,"max":1,"log":true,"tuned_from":0.01,"meaning":""},
      {"key":"n","type":"integer","default":1,"min":0,"max":9,"log":false,"meaning":"",
       "repeats":[{"type":"integer","default":1,"min":0,"max":5,"log":false}]}]}]})");
  const Parameters& declared = listing.strategies.at(0).parameters;
  const SearchSpace space = make_search_space({.declared = declared});
  EXPECT_EQ(space.ranges.at("eps").text(), "0.01..1:log");
  EXPECT_FALSE(space.ranges.contains("n"));
  EXPECT_THROW(check_parameters(declared, {{"n", "6"}}), InputError);
}

TEST(SearchSpace, ARepeatedKeyTakesAndIsTunedOverOnlyWhatBothAccept) {
  Rng rng(0);
  const auto random_parameter = [&] {
    const int low = rng.between(-2, 6);
    const auto kind = static_cast<RangeKind>(rng.below(2));
    return number_parameter("x", rng.between(0, 9), low, low + rng.between(0, 6), Scale::kLinear, kind);
  };
  const auto accepts = [](const Parameters& declared, int value) {
    try {
      check_parameters(declared, {{"x", std::to_string(value)}});
      return true;
    } catch (const InputError&) {
      return false;
    }
  };
  for (int round = 0; round < 500; ++round) {
    const Parameter first = random_parameter();
    const Parameter second = random_parameter();
    const auto ranges = make_search_space({.declared = Parameters{first, second, kDeclared.front()}}).ranges;
    for (int value = -4; value < 15; ++value) {
      const bool suits_both = accepts({first}, value) && accepts({second}, value);
      const bool is_tried = ranges.contains("x") && value >= ranges.at("x").low && value <= ranges.at("x").high;
      ASSERT_TRUE(accepts({first, second}, value) == suits_both && (suits_both || !is_tried)) << round << ": " << value;
    }
  }
}

}  // namespace
}  // namespace ahc
