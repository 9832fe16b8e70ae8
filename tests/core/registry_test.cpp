#include "core/registry.hpp"

#include <gmock/gmock.h>

#include <climits>
#include <cstdint>
#include <string>
#include <tuple>
#include <vector>

#include "core/listing.hpp"
#include "core/random.hpp"
#include "core/tunables.hpp"
#include "search/anneal.hpp"
#include "search/beam.hpp"

namespace ahc {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Settings given(const std::string& key, const std::string& value) {
  Settings settings;
  settings.set(setting::of_parameter(key), value);
  return settings;
}

bool accepts(const Parameter& parameter, const std::string& value) {
  try {
    parameter.number_in(given(parameter.key, value));
    return true;
  } catch (const InputError&) {
    return false;
  }
}

std::vector<std::string> tuned_keys(const Tunables& tunables) {
  std::vector<std::string> keys;
  for (const Parameter& parameter : tunables.declared()) {
    if (parameter.is_tuned) keys.push_back(parameter.key);
  }
  return keys;
}

TEST(Registry, ADefaultOutsideItsRangeWidensIt) {
  const IntegerParameter digit{"digit", 12, 0, 9, ""};
  EXPECT_TRUE(accepts(digit, "12") && accepts(digit, "10") && accepts(digit, "0"));
  EXPECT_FALSE(accepts(digit, "13") || accepts(digit, "-1"));
  EXPECT_THAT(listing_json({{"only", "", {digit, RealParameter{"x", -2.5, 0, 1, ""}}}}),
              testing::AllOf(HasSubstr(R"("min":0,"max":12)"), HasSubstr(R"("min":-2.5,"max":1)")));
}

TEST(Registry, AGuideRefusesOnlyWhatMakesNoSense) {
  search::Anneal schedule;
  const Parameter hot = Tunables(given("hot", "2000")).of(schedule).declared().front();
  EXPECT_EQ(std::tuple(schedule.hot, hot.high), std::tuple(2000, 1000));
  EXPECT_FALSE(accepts(hot, "-1") || accepts(hot, "inf") || accepts(hot, "warm"));

  const IntegerParameter shift{"shift", 0, -5, 5, "", Scale::kLinear, RangeKind::kGuide};
  EXPECT_EQ(shift.value_in(given("shift", "-70")), -70);
  EXPECT_THROW(shift.value_in(given("shift", "2.5")), InputError);
  EXPECT_THROW(shift.value_in(given("shift", "3000000000")), InputError);
}

TEST(Registry, KeepsEveryDigitOfAWideNumber) {
  const NumberParameter<std::uint64_t> salt("salt", 0x9E3779B97F4A7C15, 0, UINT64_MAX, "");
  EXPECT_EQ(salt.value_in({}), 0x9E3779B97F4A7C15);
  EXPECT_EQ(salt.value_in(given("salt", "18446744073709551615")), UINT64_MAX);
  EXPECT_THROW(salt.value_in(given("salt", "18446744073709551616")), InputError);
  EXPECT_THAT(listing_json({{"only", "", {salt}}}),
              HasSubstr(R"("default":11400714819323198485,"min":0,"max":18446744073709551615)"));
}

TEST(Registry, FieldsAndEndsMayHaveAnyType) {
  std::size_t width = 5;
  std::int16_t small = 1;
  float share = 0.5F;
  bool flag = true;
  Tunables tunables(given("share", "0.9"));
  tunables.integer(width, "width", -1, 1e6, "").integer(small, "small", 0U, LLONG_MAX, "");
  tunables.real(share, "share", 0, 0.9F, "").integer(flag, "flag", {}, 1, "");
  EXPECT_EQ(std::tuple(width, small, share, flag), std::tuple(5, 1, 0.9F, true));
  const std::vector<Parameter>& declared = tunables.declared();
  EXPECT_EQ(std::tuple(declared[0].low, declared[0].high, declared[1].high), std::tuple(0, 1e6, INT16_MAX));
}

TEST(Registry, ARepeatedKeyIsListedOnceAndEachKeepsItsDefault) {
  search::Anneal coarse{.hot = 500};
  search::Anneal fine{.hot = 5};
  const std::vector<Parameter> declared = Tunables(given("cold", "3")).of(coarse, fine).declared();
  EXPECT_EQ(std::tuple(coarse.hot, fine.hot, coarse.cold, fine.cold), std::tuple(500, 5, 3, 3));
  EXPECT_THAT(repeated_key_warnings(declared),
              ElementsAre(HasSubstr("'hot'"), HasSubstr("'cold'"), HasSubstr("'report'")));
  EXPECT_EQ(declared.size(), 3U);
}

TEST(Registry, UntunedMarksTheKeyJustDeclaredAlsoIfItIsARepeat) {
  int field = 1;
  Tunables tunables;
  tunables.integer(field, "depth", 0, 9, "").integer(field, "other", 0, 9, "");
  tunables.integer(field, "depth", 0, 9, "").untuned();
  EXPECT_THAT(tuned_keys(tunables), ElementsAre("other"));
}

TEST(Registry, ARepeatedKeyTakesAndIsTunedOverOnlyWhatBothAccept) {
  Rng rng(0);
  const auto random_parameter = [&] {
    const int low = rng.between(-2, 6);
    const auto kind = static_cast<RangeKind>(rng.below(2));
    return IntegerParameter("x", rng.between(0, 9), low, low + rng.between(0, 6), "", Scale::kLinear, kind);
  };
  for (int round = 0; round < 2000; ++round) {
    const Parameter first = random_parameter();
    const Parameter second = random_parameter();
    ParameterRegistry registry;
    registry.declare(first);
    registry.declare(second);
    const Parameter& merged = registry.latest();
    for (int value = -4; value < 15; ++value) {
      const std::string text = std::to_string(value);
      const bool suits_both = accepts(first, text) && accepts(second, text);
      const bool is_tried = merged.is_tuned && value >= merged.lowest() && value <= merged.highest();
      ASSERT_TRUE(accepts(merged, text) == suits_both && (suits_both || !is_tried)) << round << ": " << value;
    }
  }
}

TEST(Registry, APrefixTellsTwoPartsApart) {
  search::Anneal coarse;
  search::Anneal fine;
  search::Anneal last;
  Tunables tunables(given("fine_hot", "7"));
  tunables.prefixed("coarse_", coarse).prefixed("fine_", fine).of(last);
  EXPECT_EQ(std::tuple(coarse.hot, fine.hot, last.hot), std::tuple(100, 7, 100));
  EXPECT_THAT(tuned_keys(tunables), ElementsAre("coarse_hot", "coarse_cold", "fine_hot", "fine_cold", "hot", "cold"));
  EXPECT_TRUE(repeated_key_warnings(tunables.declared()).empty());
}

TEST(Registry, CrowdingIsTunedOnlyIfTheStateMayHaveAKey) {
  struct Plain {};
  struct WithKey {
    static int key() { return 0; }
  };
  search::Beam beam;
  EXPECT_THAT(tuned_keys(Tunables().for_state<Plain>().prefixed("b_", beam)), ElementsAre("b_reach"));
  EXPECT_THAT(tuned_keys(Tunables().for_state<WithKey>().of(beam)), ElementsAre("crowding", "reach"));
  EXPECT_THAT(tuned_keys(Tunables().of(beam)), ElementsAre("crowding", "reach"));
}

}  // namespace
}  // namespace ahc
