// A request that makes no sense as it was made. `ahc` prints it with the usage line.
#pragma once

#include <concepts>
#include <string>

#include "core/error.hpp"
#include "core/numbers.hpp"
#include "core/utf8.hpp"

namespace ahc {

class UsageError : public InputError {
 public:
  using InputError::InputError;
};

template <std::integral Integer>
Integer whole_option_value(const std::string& option, const std::string& written, Integer low, Integer high) {
  const auto value = parse_integer<Integer>(written);
  if (value && *value >= low && *value <= high) return *value;
  throw UsageError("--" + option + " takes a whole number from " + std::to_string(low) + " to " + std::to_string(high) +
                   ", not " + quote(written));
}

}  // namespace ahc
