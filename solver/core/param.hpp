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
#include <vector>

#include "core/error.hpp"
#include "core/listing.hpp"
#include "core/parameter.hpp"
#include "core/program_parameters.hpp"
#include "core/registry.hpp"
#include "core/settings.hpp"
#include "core/timer.hpp"

namespace ahc {

// Call after the last param() and before reading input. Under AHC_LIST=1 it lists the parameters and ends the
// program; otherwise it refuses a setting for a parameter that nobody declared. With a Solver, ahc::run does both.
inline void params_declared() {
  if (registry_detail::has_solver) return;
  param_detail::or_exit([](const Settings& settings) {
    const std::vector<Parameter> declared = with_program_parameters({});
    if (settings.flag(setting::kList)) {
      std::fputs(listing_json({{"main", "the program's one strategy", declared}}).c_str(), stdout);
      std::exit(kExitDone);
    }
    registry_detail::check_at_start(declared, settings);
  });
}

}  // namespace ahc
