// Reads the values given with `--set`, and refuses those that nothing asked for.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "core/parameter.hpp"
#include "support/vocabulary.hpp"

namespace ahc {

// The given values as Settings, so that a problem declares its own as parameters: `kSize.value_in(settings)`.
inline Settings checked_settings(const KeyValues& given, const std::vector<Parameter>& declared) {
  Settings settings;
  for (const auto& [key, value] : given) settings.set(setting::of_parameter(key), value);
  try {
    check_parameters(declared, settings);
  } catch (const InputError& error) {
    throw InputError({"--set"}, error.what());
  }
  return settings;
}

}  // namespace ahc
