// Declarations of parameters, for tests of what reads them.
#pragma once

#include "core/tunables.hpp"

namespace ahc::kit {

template <class Number>
Parameter number_parameter(const char* key, Number preset, Number low, Number high, Scale scale = Scale::kLinear,
                           RangeKind range_kind = RangeKind::kLimit) {
  Tunables tunables;
  tunables.value_of(key, preset, low, high, "", scale, range_kind);
  return tunables.declared().front();
}

}  // namespace ahc::kit
