#include "core/tunables.hpp"

#include <gmock/gmock.h>

#include <climits>
#include <cstdint>
#include <string>
#include <tuple>
#include <vector>

#include "core/internal/program.hpp"
#include "kit/parameters.hpp"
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
    parameter.check(value);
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

TEST(Tunables, ADefaultOutsideItsRangeWidensIt) {
  const Parameter digit = kit::number_parameter("digit", 12, 0, 9);
  EXPECT_TRUE(accepts(digit, "12") && accepts(digit, "10") && accepts(digit, "0"));
  EXPECT_FALSE(accepts(digit, "13") || accepts(digit, "-1"));
  EXPECT_EQ(kit::number_parameter("x", -2.5, 0.0, 1.0).lowest(), "-2.5");
}

TEST(Tunables, AGuideRefusesOnlyWhatMakesNoSense) {
  search::Anneal schedule;
  const Parameter hot = Tunables(given("hot", "2000")).of(schedule).declared().front();
  EXPECT_EQ(std::tuple(schedule.hot, hot.high), std::tuple(2000, "1000"));
  EXPECT_FALSE(accepts(hot, "-1") || accepts(hot, "inf") || accepts(hot, "warm"));

  const auto shift = [](const char* value) {
    return Tunables(given("shift", value)).value_of("shift", 0, -5, 5, "", Scale::kLinear, RangeKind::kGuide);
  };
  EXPECT_EQ(shift("-70"), -70);
  EXPECT_THROW(shift("2.5"), InputError);
  EXPECT_THROW(shift("3000000000"), InputError);
}

TEST(Tunables, KeepsEveryDigitOfAWideNumber) {
  std::uint64_t salt = 0x9E3779B97F4A7C15;
  const auto declare = [&](const Settings& settings) {
    return Tunables(settings).integer(salt, "salt", 0, UINT64_MAX, "").declared().front();
  };
  EXPECT_THAT(internal::parameter_json(declare({})),
              HasSubstr(R"("default":11400714819323198485,"type":"integer","min":0,"max":18446744073709551615)"));
  EXPECT_EQ(salt, 0x9E3779B97F4A7C15);
  declare(given("salt", "18446744073709551615"));
  EXPECT_EQ(salt, UINT64_MAX);
  EXPECT_THROW(declare(given("salt", "18446744073709551616")), InputError);
}

TEST(Tunables, GivesEachTypeOfValueAndItsDefault) {
  const auto values = [](std::string_view compiled) {
    int count = INT_MAX;
    double share = 0.1;
    bool is_far = true;
    Tunables tunables(Settings::of_this_process(compiled));
    tunables.integer(count, "count", INT_MIN, INT_MAX, "").real(share, "share", 0, 1, "");
    tunables.choice(is_far, "order", {"near", "far"}, "");
    return std::tuple(count, share, is_far);
  };
  EXPECT_EQ(values("AHC_PARAM_counter=1\nAHC_PARAM_share"), std::tuple(INT_MAX, 0.1, true));
  EXPECT_EQ(values("AHC_PARAM_count=-2147483648\nAHC_PARAM_share=1e-3\nAHC_PARAM_order=near"),
            std::tuple(INT_MIN, 0.001, false));
  for (const auto& [settings, message] :
       {std::pair("AHC_PARAM_count=2.5", "whole number from -2147483648 to 2147483647, not '2.5'"),
        std::pair("AHC_PARAM_share=1=1", "a number from 0 to 1, not '1=1'"),
        std::pair("AHC_PARAM_order=1", "unknown order '1' (known: near, far)")}) {
    const auto attempt = [&, text = settings] { values(text); };
    EXPECT_THAT(attempt, testing::ThrowsMessage<InputError>(HasSubstr(message)));
  }
}

TEST(Tunables, FieldsAndEndsMayHaveAnyType) {
  std::size_t width = 5;
  std::int16_t small = 1;
  float share = 0.5F;
  bool flag = true;
  Tunables tunables(given("share", "0.9"));
  tunables.integer(width, "width", -1, 1e6, "").integer(small, "small", 0U, LLONG_MAX, "");
  tunables.real(share, "share", 0, 0.9F, "").integer(flag, "flag", {}, 1, "");
  EXPECT_EQ(std::tuple(width, small, share, flag), std::tuple(5, 1, 0.9F, true));
  const std::vector<Parameter> declared(tunables.declared().begin(), tunables.declared().end());
  EXPECT_EQ(std::tuple(declared[0].low, declared[0].high, declared[1].high), std::tuple("0", "1000000", "32767"));
}

TEST(Tunables, OneValueSetsEachFieldOfARepeatedKeyAndEachKeepsItsDefault) {
  search::Anneal coarse{.hot = 500};
  search::Anneal fine{.hot = 5};
  Tunables(given("cold", "3")).of(coarse, fine);
  EXPECT_EQ(std::tuple(coarse.hot, fine.hot, coarse.cold, fine.cold), std::tuple(500, 5, 3, 3));
}

TEST(Tunables, UntunedMarksTheKeyJustDeclared) {
  int field = 1;
  Tunables tunables;
  tunables.integer(field, "other", 0, 9, "").integer(field, "depth", 0, 9, "").untuned();
  EXPECT_THAT(tuned_keys(tunables), ElementsAre("other"));
}

TEST(Tunables, APrefixTellsTwoPartsApart) {
  search::Anneal coarse;
  search::Anneal fine;
  search::Anneal last;
  Tunables tunables(given("fine_hot", "7"));
  tunables.prefixed("coarse_", coarse).prefixed("fine_", fine).of(last);
  EXPECT_EQ(std::tuple(coarse.hot, fine.hot, last.hot), std::tuple(100, 7, 100));
  EXPECT_THAT(tuned_keys(tunables), ElementsAre("coarse_hot", "coarse_cold", "fine_hot", "fine_cold", "hot", "cold"));
}

TEST(Tunables, CrowdingIsTunedOnlyIfTheStateMayHaveAKey) {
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
