// Tells a bundle about the input, for the parameters that are formulas. Anywhere else, `ahc` has computed them already.
#pragma once

#include "core/internal/program.hpp"

namespace ahc {

// Call it for each feature, before the parameters are read and before ahc::start.
inline void feature([[maybe_unused]] const char* name, [[maybe_unused]] auto value) {
#ifdef AHC_FORMULAS
  ahc_compute_formulas(name, static_cast<double>(value));
  internal::program_tunables().read_settings_again();
#endif
}

// The same for a map of them, which is made only if there are formulas.
inline void features([[maybe_unused]] auto make_map) {
#ifdef AHC_FORMULAS
  for (const auto& [name, value] : make_map()) feature(name.c_str(), value);
#endif
}

}  // namespace ahc
