// A parameter reaches a solver as the variable AHC_PARAM_<KEY>, and a shell drops variables with unusual names.
#pragma once

#include <algorithm>
#include <cctype>
#include <string_view>

#include "core/error.hpp"
#include "core/internal/parameter.hpp"
#include "core/utf8.hpp"
#include "support/spelling.hpp"
#include "support/vocabulary.hpp"

namespace ahc {

inline void check_parameter_key(std::string_view key) {
  if (key.empty() || !std::ranges::all_of(key, [](unsigned char byte) { return std::isalnum(byte) || byte == '_'; })) {
    throw InputError("a parameter's key may have only letters, digits and _, not " + quote(key));
  }
}

// Throws InputError unless each is declared, and has a value that it may have.
inline void check_parameters(const Parameters& declared, const KeyValues& given) {
  for (const auto& [key, value] : given) {
    std::vector<std::string> keys;
    for (const Parameter& parameter : declared) {
      if (parameter.key == key) parameter.check(value);
      if (std::ranges::count(keys, parameter.key) == 0) keys.push_back(parameter.key);
    }
    if (std::ranges::count(keys, key) == 0) throw InputError(unknown_name("parameter", key, keys));
  }
}

}  // namespace ahc
