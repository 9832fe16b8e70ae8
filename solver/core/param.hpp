// Tunable numbers and the time limit. ahc.hpp includes this; alone, it serves a main.cpp that needs nothing else.
#pragma once

#include <type_traits>

#include "core/internal/program.hpp"
#include "core/timer.hpp"

namespace ahc {

// The three numbers may be of any types. The value is a double if one of them is real. Otherwise it is an int if both
// ends are, or else of the default's type.
auto param(const char* key, auto preset, auto low, auto high, const char* meaning = "", Scale scale = Scale::kLinear,
           RangeKind range_kind = RangeKind::kLimit) {
  using Whole = std::conditional_t<std::is_same_v<decltype(+low + +high), int>, int, decltype(+preset)>;
  using Value = std::conditional_t<std::is_floating_point_v<decltype(+preset + +low + +high)>, double, Whole>;
  const Value value = std::is_integral_v<Value> ? nearest_number<Value>(preset) : static_cast<Value>(preset);
  return internal::or_exit([&](const Settings&) {
    return internal::program_tunables().value_of(key, value, nearest_number<Value>(low), nearest_number<Value>(high),
                                                 meaning, scale, range_kind);
  });
}

// In seconds: the runner's limit if it set one, else the judge's.
inline double time_limit(double judges) {
  return internal::or_exit([&](const Settings& settings) { return settings.time_limit(judges); });
}

// ahc::start for a program that needs no Context.
inline void params_declared() { internal::or_exit(internal::list_or_check_main); }

}  // namespace ahc
