// ahc::param, and the list of what it has declared. It needs no Parameter and no registry: most solvers have nothing
// else of the kind, and those two would double their time to compile and the size of their bundles.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <list>
#include <string>
#include <type_traits>

#include "core/error.hpp"
#include "core/numbers.hpp"
#include "core/range.hpp"
#include "core/settings.hpp"
#include "core/utf8.hpp"

namespace ahc {
namespace param_detail {

struct Declaration {
  bool is_whole;
  Scale scale;
  RangeKind range_kind;
  std::string key, meaning, preset, low, high;
};

inline std::list<Declaration>& declarations() {
  static std::list<Declaration> all;
  return all;
}

// Parameters are read before main(), where nobody could catch an error.
template <class Read>
auto or_exit(Read read) {
  try {
    return read(Settings::of_this_process());
  } catch (const InputError& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    std::exit(kExitBadInput);
  }
}

template <class Value>
[[gnu::cold]] Value declare(const Settings& settings, const char* key, const char* meaning, Value preset, Value low,
                            Value high, Scale scale, RangeKind range_kind) {
  constexpr bool kIsWhole = std::is_integral_v<Value>;
  const Declaration& made =
      declarations().emplace_back(Declaration{kIsWhole, scale, range_kind, concat({key}), concat({meaning}),
                                              number_to_string(preset), number_to_string(low), number_to_string(high)});
  const auto written = settings.text(setting::of_parameter(key));
  if (!written) return preset;
  AllowedNumbers{kIsWhole, range_kind, preset < low ? made.preset : made.low, preset > high ? made.preset : made.high}
      .check(key, *written);
  if constexpr (kIsWhole) {
    return whole_parameter<Value>(key, *written);
  } else {
    return *parse_real(*written);
  }
}

// The listing of core/listing.hpp, as it was declared: `ahc` merges repeated keys, and widens a range to its default.
[[gnu::cold]] inline void print_declarations() {
  std::fputs(R"({"strategies":[{"name":"main","summary":"the program's one strategy","parameters":[)", stdout);
  for (const Declaration& one : declarations()) {
    std::printf(R"(%s{"key":%s,"type":"%s","default":%s,"min":%s,"max":%s,"log":%s,"guide":%s,"meaning":%s})",
                &one == &declarations().front() ? "" : ",", json_string(one.key).c_str(),
                one.is_whole ? "integer" : "real", one.preset.c_str(), one.low.c_str(), one.high.c_str(),
                one.scale == Scale::kLog ? "true" : "false", one.range_kind == RangeKind::kGuide ? "true" : "false",
                json_string(one.meaning).c_str());
  }
  std::puts("]}]}");
}

[[gnu::cold]] inline void refuse_undeclared(const Settings& settings) {
  settings.for_each_parameter_key([](std::string_view key) {
    bool is_declared = false;
    for (const Declaration& one : declarations()) is_declared |= one.key == key;
    if (!is_declared)
      throw_input_error({"unknown parameter ", quote(key), ". Declare every parameter before you call ahc::start"});
  });
}

}  // namespace param_detail

// The three numbers may be of any types. The value is a double if one of them is real. Otherwise it is an int if both
// ends are, or else of the default's type.
auto param(const char* key, auto preset, auto low, auto high, const char* meaning = "", Scale scale = Scale::kLinear,
           RangeKind range_kind = RangeKind::kLimit) {
  using Whole = std::conditional_t<std::is_same_v<decltype(+low + +high), int>, int, decltype(+preset)>;
  using Value = std::conditional_t<std::is_floating_point_v<decltype(+preset + +low + +high)>, double, Whole>;
  const Value value = std::is_integral_v<Value> ? nearest_number<Value>(preset) : static_cast<Value>(preset);
  return param_detail::or_exit([&](const Settings& settings) {
    return param_detail::declare(settings, key, meaning, value, nearest_number<Value>(low), nearest_number<Value>(high),
                                 scale, range_kind);
  });
}

// In seconds: the runner's limit if it set one, else the judge's.
inline double time_limit(double judges) {
  return param_detail::or_exit([&](const Settings& settings) {
    return settings.positive_real(setting::kTimeLimit, "the time limit").value_or(judges);
  });
}

}  // namespace ahc
