// What a strategy is handed beside its Input.
#pragma once

#include "core/budget.hpp"
#include "core/random.hpp"
#include "core/settings.hpp"
#include "core/trace.hpp"

namespace ahc {

struct Context {
  Budget budget;
  Rng rng{0};
  Settings settings{};
  Trace trace{};

  // A parameter's value. This looks it up and parses it, so call it outside loops.
  template <class Declared>
  auto operator[](const Declared& parameter) const {
    return parameter.value_in(settings);
  }
};

}  // namespace ahc
