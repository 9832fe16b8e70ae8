#include "tune/space.hpp"

#include <gtest/gtest.h>

#include "workspace/solver_listing.hpp"

namespace ahc {
namespace {

using Kind = SearchRange::Kind;

const std::vector<Parameter> kDeclared{IntegerParameter{"width", 10, 1, 1'000'000, "", Scale::kLog},
                                       RealParameter{"hot", 2.5, 0, 100, ""},
                                       ChoiceParameter{"order", "near", {"near", "far", "any"}, ""}};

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
      make_search_space({.declared = std::vector<Parameter>{RealParameter{"hot", 50, 0, 500, "", Scale::kLog},
                                                            IntegerParameter{"cap", 0, 0, 9, "", Scale::kLog}}});
  EXPECT_EQ(space.ranges.at("hot").text(), "0.5..500:log");
  EXPECT_EQ(space.ranges.at("cap").text(), "1..9:log");
}

TEST(SearchSpace, ADefaultOutsideTheRangeWidensItButTakesNoPartOfALogarithmicOneAway) {
  const std::vector<Parameter> declared{RealParameter{"eps", 0, 0.0001, 1, "", Scale::kLog},
                                        IntegerParameter{"n", 12, 0, 9, ""}};
  const Listing listing = parse_listing(listing_json({{"only", "", declared}}));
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
  std::vector<Parameter> declared = kDeclared;
  declared.push_back(NumberParameter<std::uint64_t>{"salt", 1, 0, UINT64_MAX, ""});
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

}  // namespace
}  // namespace ahc
