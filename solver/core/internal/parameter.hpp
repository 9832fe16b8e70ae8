// A tunable value as it was declared. `--param`, sweeps and `ahc tune` all work from this.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <list>
#include <string>
#include <string_view>

#include "core/error.hpp"
#include "core/internal/concat.hpp"
#include "core/internal/numbers.hpp"
#include "core/internal/utf8.hpp"

namespace ahc {

// How a tuner should spread its tries over the range. A logarithmic one from 0 is tried from near 0 up.
enum class Scale : std::uint8_t { kLinear, kLog };

// A value outside a limit is refused. A guide only tells the tuner where to look, and any value is allowed, except a
// negative one if the range has none.
enum class RangeKind : std::uint8_t { kLimit, kGuide };

// Throws InputError, with the known names, if this one is not among them.
[[gnu::cold]] inline std::size_t position_of(std::string_view kind, std::string_view name,
                                             const std::list<std::string>& names) {
  std::string known;
  for (std::size_t position = 0; const std::string_view other : names) {
    if (other == name) return position;
    append(known, {position++ > 0 ? ", " : "", other});
  }
  throw_input_error(
      {"unknown ", kind, " ", quote(name), " (known: ", names.empty() ? "none" : "", printable(known), ")"});
}

// Every submission compiles this, so it uses lists, which compile much faster than vectors.
struct Parameter {
  enum class Type : std::uint8_t { kInteger, kReal, kChoice };

  Type type = Type::kReal;
  std::string key;
  std::string meaning;
  std::string preset;  // numbers are text too, since a double would round a large whole one
  std::string low{};
  std::string high{};
  Scale scale = Scale::kLinear;
  RangeKind range_kind = RangeKind::kLimit;
  std::list<std::string> choices{};
  bool is_tuned = true;  // otherwise `ahc tune` searches it only if it is named

  long double number(const std::string& text) const {
    return type == Type::kInteger ? std::strtold(text.c_str(), nullptr) : std::strtod(text.c_str(), nullptr);
  }

  // The range, widened to hold the default.
  const std::string& lowest() const { return number(preset) < number(low) ? preset : low; }
  const std::string& highest() const { return number(preset) > number(high) ? preset : high; }

  [[gnu::cold]] bool allows_number(const std::string& written) const {
    const bool is_digits = written.find_first_not_of("0123456789", written.starts_with('-')) == std::string::npos;
    if (!parse_real(written) || (type == Type::kInteger && !is_digits)) return false;
    if (range_kind == RangeKind::kGuide) return number(written) >= 0 || number(lowest()) < 0;
    return number(written) >= number(lowest()) && number(written) <= number(highest());
  }

  // Throws InputError unless the parameter may have this value.
  [[gnu::cold]] void check(const std::string& written) const {
    if (type == Type::kChoice) return static_cast<void>(position_of(key, written, choices));
    if (allows_number(written)) return;
    const std::string range = range_kind == RangeKind::kLimit ? concat({" from ", lowest(), " to ", highest()})
                                                              : concat({number(lowest()) < 0 ? "" : ", 0 or more"});
    throw_input_error({"parameter ", key, " must be a ", type == Type::kInteger ? "whole " : "", "number", range,
                       ", not ", quote(written)});
  }
};

// In the order of declaration. A key may be there more than once: one value then sets all, and must suit all.
using Parameters = std::list<Parameter>;

}  // namespace ahc
