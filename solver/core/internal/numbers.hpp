// Numbers from text and back. A parse takes the whole text or nothing.
#pragma once

#include <array>
#include <charconv>
#include <cmath>
#include <concepts>
#include <cstdio>
#include <cstdlib>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>

#include "core/internal/concat.hpp"

namespace ahc {

template <std::integral Integer>
std::optional<Integer> parse_integer(std::string_view text) {
  Integer value{};
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  if (error != std::errc{} || stop != end) return std::nullopt;
  return value;
}

// Finite numbers only. strtod, because libc++ 19 has no from_chars for double.
[[gnu::noinline]] inline std::optional<double> parse_real(std::string_view text) {
  const std::string terminated = concat({text});
  char* stop = nullptr;
  const double value = std::strtod(terminated.c_str(), &stop);
  if (text.empty() || stop != terminated.c_str() + terminated.size() || !std::isfinite(value)) return std::nullopt;
  return value;
}

// The shortest text that reads back as `value`.
template <class Number>
[[gnu::noinline]] std::string number_to_string(Number value) {
  std::array<char, 48> digits{};
  if constexpr (std::floating_point<Number>) {
    std::to_chars(digits.data(), digits.data() + digits.size() - 1, value);
  } else if (value > 0) {  // for whole numbers, to_chars is slow to compile
    std::snprintf(digits.data(), digits.size(), "%llu", static_cast<unsigned long long>(value));
  } else {
    std::snprintf(digits.data(), digits.size(), "%lld", static_cast<long long>(value));
  }
  return concat({digits.data()});
}

inline std::string real_to_string(double value) { return number_to_string(value); }

// Any number as a `Number`, without overflow. A float counts as it is written: 0.9f gives 0.9, not 0.89999998.
template <class Number, class Given>
Number nearest_number(Given given) {
  if constexpr (std::integral<Number>) {
    const auto wide = static_cast<long double>(given);
    if (wide <= std::numeric_limits<Number>::min()) return std::numeric_limits<Number>::min();
    if (wide >= std::numeric_limits<Number>::max()) return std::numeric_limits<Number>::max();
  } else if constexpr (std::same_as<Given, float>) {
    std::array<char, 32> digits{};
    std::to_chars(digits.data(), digits.data() + digits.size() - 1, given);
    return std::strtod(digits.data(), nullptr);
  }
  return static_cast<Number>(given);
}

}  // namespace ahc
