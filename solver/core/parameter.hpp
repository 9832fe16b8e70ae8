// A tunable value, declared once with its default, range and meaning. `--param`, `--list`, sweeps and `ahc tune`
// all work from the declaration. Unless `is_tuned`, `ahc tune` leaves it alone when it is not named.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/concat.hpp"
#include "core/error.hpp"
#include "core/numbers.hpp"
#include "core/settings.hpp"
#include "core/spelling.hpp"

namespace ahc {

// How a tuner should spread its tries over the range. A logarithmic one from 0 is tried from near 0 up.
enum class Scale : std::uint8_t { kLinear, kLog };

// One struct for all types, since a variant of three is slow to compile, and every submission would pay.
// Every value is a number: a choice's is its position in `choices`.
struct Parameter {
  enum class Type : std::uint8_t { kInteger, kReal, kChoice };

  Type type;
  std::string key;
  std::string meaning;
  double preset;
  double low = 0;
  double high = 0;
  Scale scale = Scale::kLinear;
  std::vector<std::string> choices{};
  bool is_tuned = true;

  [[gnu::cold]] std::string text_of(double number) const {
    if (type == Type::kChoice) return choices[static_cast<std::size_t>(number)];
    return type == Type::kInteger ? std::to_string(static_cast<int>(number)) : real_to_string(number);
  }

  [[gnu::cold]] double number_of(std::string_view text) const {
    if (type == Type::kChoice) return static_cast<double>(position_of(key, text, choices));
    const bool is_whole = type == Type::kInteger;
    const auto number = parse_real(text);
    if (number && *number >= low && *number <= high && (!is_whole || parse_integer<int>(text))) return *number;
    throw InputError(concat({"parameter ", key, " must be a ", is_whole ? "whole " : "", "number from ", text_of(low),
                             " to ", text_of(high), ", not ", quote(text)}));
  }

  [[gnu::cold]] double number_in(const Settings& settings) const {
    const auto written = settings.text(setting::of_parameter(key));
    return written ? number_of(*written) : preset;
  }
};

// These three add no data to a Parameter, only the type of its value.
struct IntegerParameter : Parameter {
  IntegerParameter(std::string_view key, int preset, int low, int high, std::string_view meaning,
                   Scale scale = Scale::kLinear)
      : Parameter{Type::kInteger,
                  std::string(key),
                  std::string(meaning),
                  static_cast<double>(preset),
                  static_cast<double>(low),
                  static_cast<double>(high),
                  scale} {}

  int value_in(const Settings& settings) const { return static_cast<int>(number_in(settings)); }
};

struct RealParameter : Parameter {
  RealParameter(std::string_view key, double preset, double low, double high, std::string_view meaning,
                Scale scale = Scale::kLinear)
      : Parameter{Type::kReal, std::string(key), std::string(meaning), preset, low, high, scale} {}

  double value_in(const Settings& settings) const { return number_in(settings); }
};

struct ChoiceParameter : Parameter {
  ChoiceParameter(std::string_view key, std::string_view preset, std::vector<std::string> names,
                  std::string_view meaning)
      : Parameter{Type::kChoice, std::string(key), std::string(meaning),
                  static_cast<double>(position_of(key, preset, names))} {
    choices = std::move(names);
  }

  std::string value_in(const Settings& settings) const { return text_of(number_in(settings)); }
};

// Throws unless every parameter in `settings` is declared and has a value in its range.
[[gnu::cold]] inline void check_parameters(const std::vector<Parameter>& declared, const Settings& settings) {
  std::vector<std::string> keys;
  for (const Parameter& parameter : declared) {
    keys.push_back(parameter.key);
    parameter.number_in(settings);
  }
  for (const std::string& key : settings.parameter_keys()) position_of("parameter", key, keys);
}

}  // namespace ahc
