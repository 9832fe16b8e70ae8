// A parameter reaches a solver as the variable AHC_PARAM_<KEY>, and a shell drops variables with unusual names.
#pragma once

#include <algorithm>
#include <cctype>
#include <string_view>

#include "core/error.hpp"
#include "core/settings.hpp"
#include "core/utf8.hpp"
#include "support/vocabulary.hpp"

namespace ahc {

inline void check_parameter_key(std::string_view key) {
  if (key.empty() || !std::ranges::all_of(key, [](unsigned char byte) { return std::isalnum(byte) || byte == '_'; })) {
    throw InputError("a parameter's key may have only letters, digits and _, not " + quote(key));
  }
}

inline Settings parameters_as_settings(const KeyValues& parameters) {
  Settings settings;
  for (const auto& [key, value] : parameters) settings.set(setting::of_parameter(key), value);
  return settings;
}

}  // namespace ahc
