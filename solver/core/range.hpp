// What a parameter's range means to the tuner, and the check of a value against it.
#pragma once

#include <concepts>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <string_view>

#include "core/concat.hpp"
#include "core/error.hpp"
#include "core/numbers.hpp"
#include "core/utf8.hpp"

namespace ahc {

// How a tuner should spread its tries over the range. A logarithmic one from 0 is tried from near 0 up.
enum class Scale : std::uint8_t { kLinear, kLog };

// A value outside a limit is refused. A guide only tells the tuner where to look, and any value is allowed, except a
// negative one if the range has none.
enum class RangeKind : std::uint8_t { kLimit, kGuide };

// Numbers are text here, since a double would round a large whole one.
struct AllowedNumbers {
  bool is_whole;
  RangeKind kind;
  const std::string& lowest;
  const std::string& highest;

  long double value_of(const std::string& number) const {
    return is_whole ? std::strtold(number.c_str(), nullptr) : std::strtod(number.c_str(), nullptr);
  }

  [[gnu::cold]] void check(std::string_view key, const std::string& written) const {
    const long double value = value_of(written);
    const bool is_limit = kind == RangeKind::kLimit;
    const bool has_negatives = value_of(lowest) < 0;
    const bool is_within =
        is_limit ? value >= value_of(lowest) && value <= value_of(highest) : value >= 0 || has_negatives;
    const bool is_digits = written.find_first_not_of("0123456789", written.starts_with('-')) == std::string::npos;
    if (parse_real(written) && is_within && (is_digits || !is_whole)) return;
    const std::string range =
        is_limit ? concat({" from ", lowest, " to ", highest}) : concat({has_negatives ? "" : ", 0 or more"});
    throw_input_error(
        {"parameter ", key, " must be a ", is_whole ? "whole " : "", "number", range, ", not ", quote(written)});
  }
};

template <std::integral Whole>
Whole whole_parameter(std::string_view key, std::string_view digits) {
  if (const auto whole = parse_integer<Whole>(digits)) return *whole;
  throw_input_error({"parameter ", key, " has a type that cannot hold ", digits});
}

}  // namespace ahc
