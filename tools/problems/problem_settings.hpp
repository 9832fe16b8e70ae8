// The values given with `--set`. A built-in problem declares its settings as parameters.
#pragma once

#include "config/config.hpp"
#include "core/tunables.hpp"

namespace ahc {

// Calls `declare(Tunables&)`, which takes the values. Throws InputError for any other key.
void read_problem_settings(const KeyValues& given, auto declare) {
  Settings settings;
  for (const auto& [key, value] : given) settings.set(setting::of_parameter(key), value);
  try {
    Tunables tunables(settings);
    declare(tunables);
    check_parameters(tunables.declared(), given);
  } catch (const InputError& error) {
    throw InputError({"--set"}, error.what());
  }
}

}  // namespace ahc
