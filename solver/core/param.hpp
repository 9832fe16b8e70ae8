// For a main.cpp that wants only tunable numbers and a timer (elapsed_seconds), and none of the rest:
//
//   const double kHot = ahc::param("hot", 100.0, 1.0, 1000.0);
//   int main() { ahc::params_declared(); ... }
//
// `--param`, sweeps, `ahc tune` and `ahc bundle` then work as they do on a Solver. In a program that has a Solver
// too, every strategy gets these parameters.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <string>
#include <type_traits>

#include "core/error.hpp"
#include "core/param_checks.hpp"
#include "core/range_kind.hpp"
#include "core/settings.hpp"
#include "core/timer.hpp"

namespace ahc {
namespace param_detail {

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

}  // namespace param_detail

// The three numbers may be of any types. The value is a double if one of them is real. Otherwise it is an int if both
// ends are, or else of the default's type.
auto param(const char* key, auto preset, auto low, auto high, const char* meaning = "", Scale scale = Scale::kLinear,
           RangeKind range_kind = RangeKind::kLimit) {
  using Whole = std::conditional_t<std::is_same_v<decltype(+low + +high), int>, int, decltype(+preset)>;
  using Value = std::conditional_t<std::is_floating_point_v<decltype(+preset + +low + +high)>, double, Whole>;
  return param_detail::or_exit([&](const Settings& settings) {
    return param_detail::read<Value>(settings, key, preset, low, high, meaning, scale, range_kind);
  });
}

// In seconds: the runner's limit if it set one, else the judge's.
inline double time_limit(double judges) {
  return param_detail::or_exit([&](const Settings& settings) {
    return settings.positive_real(setting::kTimeLimit, "the time limit").value_or(judges);
  });
}

// Call after the last param() and before reading input. Under AHC_LIST=1 it lists the parameters and ends the
// program; otherwise it refuses a setting for a parameter that nobody declared. With a Solver, ahc::run does both.
inline void params_declared() { param_detail::or_exit(param_detail::list_or_check); }

}  // namespace ahc
