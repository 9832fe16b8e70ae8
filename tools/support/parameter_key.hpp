// A parameter reaches a solver as the variable AHC_PARAM_<KEY>, and a shell drops variables with unusual names.
#pragma once

#include <algorithm>
#include <cctype>
#include <string_view>

#include "core/error.hpp"
#include "core/utf8.hpp"

namespace ahc {

inline void check_parameter_key(std::string_view key) {
  if (key.empty() || !std::ranges::all_of(key, [](unsigned char byte) { return std::isalnum(byte) || byte == '_'; })) {
    throw InputError("a parameter's key is letters, digits and _, not " + quote(key));
  }
}

}  // namespace ahc
