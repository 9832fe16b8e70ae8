// Numbers from text and back. A parse takes the whole text or nothing.
#pragma once

#include <array>
#include <charconv>
#include <cmath>
#include <concepts>
#include <cstdlib>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>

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
inline std::optional<double> parse_real(std::string_view text) {
  const std::string terminated(text);
  char* stop = nullptr;
  const double value = std::strtod(terminated.c_str(), &stop);
  if (text.empty() || stop != terminated.c_str() + terminated.size() || !std::isfinite(value)) return std::nullopt;
  return value;
}

// The shortest text that reads back as `value`.
inline std::string real_to_string(double value) {
  std::array<char, 32> digits{};
  return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr};
}

}  // namespace ahc
