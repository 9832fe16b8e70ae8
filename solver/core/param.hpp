// For a main.cpp that wants only tunable numbers and a timer (elapsed_seconds), and none of the rest:
//
//   const double kHot = ahc::param("hot", 100.0, 1.0, 1000.0);
//   int main() { ahc::params_declared(); ... }
//
// `--param`, sweeps, `ahc tune` and `ahc bundle` then work as they do on a Solver.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "core/listing.hpp"
#include "core/parameter.hpp"
#include "core/settings.hpp"
#include "core/timer.hpp"

namespace ahc {
namespace param_detail {

inline std::vector<Parameter> declared;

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

template <class Declared>
auto declare(const Declared& parameter) {
  declared.push_back(parameter);
  return or_exit([&](const Settings& settings) { return parameter.value_in(settings); });
}

}  // namespace param_detail

inline int param(const char* key, int preset, int low, int high, const char* meaning = "",
                 Scale scale = Scale::kLinear) {
  return param_detail::declare(IntegerParameter{key, preset, low, high, meaning, scale});
}

inline double param(const char* key, double preset, double low, double high, const char* meaning = "",
                    Scale scale = Scale::kLinear) {
  return param_detail::declare(RealParameter{key, preset, low, high, meaning, scale});
}

// In seconds: the runner's limit if it set one, else the judge's.
inline double time_limit(double judges) {
  return param_detail::or_exit([&](const Settings& settings) {
    return settings.positive_real(setting::kTimeLimit, "the time limit").value_or(judges);
  });
}

// Call after the last param() and before reading input. Under AHC_LIST=1 it lists the parameters and ends the
// program; otherwise it refuses a setting for a parameter that nobody declared.
inline void params_declared() {
  param_detail::or_exit([](const Settings& settings) {
    if (settings.flag(setting::kList)) {
      std::fputs(listing_json({{"main", "the program's one strategy", param_detail::declared}}).c_str(), stdout);
      std::exit(kExitDone);
    }
    check_parameters(param_detail::declared, settings);
  });
}

}  // namespace ahc
