// A tunable value, declared once with its default, range and meaning. `--param`, `--list`, sweeps and `ahc tune`
// all work from the declaration. Unless `is_tuned`, `ahc tune` leaves it alone when it is not named.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/concat.hpp"
#include "core/error.hpp"
#include "core/numbers.hpp"
#include "core/range.hpp"
#include "core/settings.hpp"
#include "core/spelling.hpp"

namespace ahc {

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
  RangeKind range_kind = RangeKind::kLimit;
  std::vector<Parameter> repeats{};         // later declarations of its key, which a value must suit too
  std::vector<std::string> exact_digits{};  // of whole numbers above, which a double may have rounded

  // The range, widened to hold the default.
  double lowest() const { return preset < low ? preset : low; }
  double highest() const { return preset > high ? preset : high; }

  [[gnu::cold]] std::string text_of(double number) const {
    if (type == Type::kChoice) return choices[static_cast<std::size_t>(number)];
    for (const std::string& digits : exact_digits) {
      if (parse_real(digits) == number) return digits;
    }
    return type == Type::kInteger ? number_to_string(static_cast<long long>(number)) : real_to_string(number);
  }

  [[gnu::cold]] double number_of(std::string_view text) const {
    if (type == Type::kChoice) return static_cast<double>(position_of(key, text, choices));
    AllowedNumbers{type == Type::kInteger, range_kind, text_of(lowest()), text_of(highest())}.check(key,
                                                                                                    std::string(text));
    return *parse_real(text);
  }

  [[gnu::cold]] double number_in(const Settings& settings) const {
    const auto written = settings.text(setting::of_parameter(key));
    if (!written) return preset;
    for (const Parameter& repeat : repeats) repeat.number_of(*written);
    return number_of(*written);
  }
};

// These add no data to a Parameter, only the type of its value.
template <class Number>
struct NumberParameter : Parameter {
  [[gnu::cold]] NumberParameter(std::string_view key, auto preset, auto low, auto high, std::string_view meaning,
                                Scale scale = Scale::kLinear, RangeKind range_kind = RangeKind::kLimit)
      : Parameter{std::integral<Number> ? Type::kInteger : Type::kReal, std::string(key), std::string(meaning), 0} {
    this->preset = keep(std::integral<Number> ? nearest_number<Number>(preset) : static_cast<Number>(preset));
    this->low = keep(nearest_number<Number>(low));
    this->high = keep(nearest_number<Number>(high));
    this->scale = scale;
    this->range_kind = range_kind;
  }

  [[gnu::cold]] Number value_in(const Settings& settings) const {
    const double number = number_in(settings);
    if constexpr (std::integral<Number>) {
      return whole_parameter<Number>(key, settings.text(setting::of_parameter(key)).value_or(text_of(preset)));
    } else {
      return number;
    }
  }

 private:
  double keep(Number number) {
    if constexpr (std::integral<Number> && sizeof(Number) > sizeof(int))
      exact_digits.push_back(number_to_string(number));
    return static_cast<double>(number);
  }
};

using IntegerParameter = NumberParameter<int>;
using RealParameter = NumberParameter<double>;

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
