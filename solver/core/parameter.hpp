// A tunable value, declared once with its default, range and meaning. `--param`, `--list`, sweeps and `ahc tune`
// all work from the declaration. Unless `is_tuned`, `ahc tune` leaves it alone when it is not named.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "core/error.hpp"
#include "core/numbers.hpp"
#include "core/settings.hpp"
#include "core/spelling.hpp"

namespace ahc {

// How a tuner should spread its tries over the range. A logarithmic one from 0 is tried from near 0 up.
enum class Scale : std::uint8_t { kLinear, kLog };

struct IntegerParameter {
  std::string key;
  int preset;
  int low;
  int high;
  std::string meaning;
  Scale scale = Scale::kLinear;
  bool is_tuned = true;

  int value_in(const Settings& settings) const {
    const auto written = settings.text(setting::of_parameter(key));
    if (!written) return preset;
    const auto value = parse_integer<int>(*written);
    if (value && *value >= low && *value <= high) return *value;
    throw InputError("parameter " + key + " must be a whole number from " + std::to_string(low) + " to " +
                     std::to_string(high) + ", not " + quote(*written));
  }
};

struct RealParameter {
  std::string key;
  double preset;
  double low;
  double high;
  std::string meaning;
  Scale scale = Scale::kLinear;
  bool is_tuned = true;

  double value_in(const Settings& settings) const {
    const auto written = settings.text(setting::of_parameter(key));
    if (!written) return preset;
    const auto value = parse_real(*written);
    if (value && *value >= low && *value <= high) return *value;
    throw InputError("parameter " + key + " must be a number from " + real_to_string(low) + " to " +
                     real_to_string(high) + ", not " + quote(*written));
  }
};

struct ChoiceParameter {
  std::string key;
  std::string preset;
  std::vector<std::string> choices;
  std::string meaning;
  bool is_tuned = true;

  std::string value_in(const Settings& settings) const {
    std::string value = settings.text(setting::of_parameter(key)).value_or(preset);
    if (std::find(choices.begin(), choices.end(), value) != choices.end()) return value;
    throw InputError(unknown_name(key, value, choices));
  }
};

using Parameter = std::variant<IntegerParameter, RealParameter, ChoiceParameter>;

inline std::string key_of(const Parameter& parameter) {
  return std::visit([](const auto& declared) { return declared.key; }, parameter);
}

// Throws unless every parameter in `settings` is declared and has a value in its range.
[[gnu::cold]] inline void check_parameters(const std::vector<Parameter>& declared, const Settings& settings) {
  std::vector<std::string> keys;
  for (const Parameter& parameter : declared) {
    keys.push_back(key_of(parameter));
    std::visit([&](const auto& typed) { typed.value_in(settings); }, parameter);
  }
  for (const std::string& key : settings.parameter_keys()) {
    if (std::find(keys.begin(), keys.end(), key) == keys.end()) throw InputError(unknown_name("parameter", key, keys));
  }
}

}  // namespace ahc
