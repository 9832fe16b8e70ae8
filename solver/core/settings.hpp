// A solver's settings, as AHC_* names with values: first those compiled in, then those of the environment.
#pragma once

#include <concepts>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/concat.hpp"
#include "core/error.hpp"
#include "core/numbers.hpp"
#include "core/utf8.hpp"

// Lines of NAME=VALUE. A bundle defines this above everything else.
#ifndef AHC_COMPILED_SETTINGS
#define AHC_COMPILED_SETTINGS ""
#endif

extern "C" char** environ;  // NOLINT(readability-redundant-declaration): <unistd.h> is not the standard library

namespace ahc {

namespace setting {
inline constexpr const char* kStrategy = "AHC_STRATEGY";
inline constexpr const char* kTimeLimit = "AHC_TIME_LIMIT";      // seconds
inline constexpr const char* kMemoryLimit = "AHC_MEMORY_LIMIT";  // MiB
inline constexpr const char* kWork = "AHC_WORK";
inline constexpr const char* kRngSeed = "AHC_RNG_SEED";
inline constexpr const char* kTrace = "AHC_TRACE";
inline constexpr const char* kList = "AHC_LIST";
inline constexpr std::string_view kParameterPrefix = "AHC_PARAM_";

inline std::string of_parameter(std::string_view key) { return concat({kParameterPrefix, key}); }
}  // namespace setting

class Settings {
 public:
  static Settings of_this_process(std::string_view compiled = AHC_COMPILED_SETTINGS) {
    Settings settings;
    while (!compiled.empty()) {
      const std::string_view line = compiled.substr(0, compiled.find('\n'));
      settings.take_assignment(line);
      compiled.remove_prefix(line.size() + (line.size() < compiled.size()));
    }
    for (char** entry = environ; *entry != nullptr; ++entry) settings.take_assignment(*entry);
    return settings;
  }

  void set(std::string_view name, std::string_view value) { assignments_.push_back(concat({name, "=", value})); }

  [[gnu::cold]] std::optional<std::string> text(std::string_view name) const {
    std::optional<std::string> latest;
    for (const std::string_view assignment : assignments_) {
      if (name_in(assignment) == name) latest = std::string(assignment.substr(name.size() + 1));
    }
    return latest;
  }

  bool flag(std::string_view name) const {
    const std::string value = text(name).value_or("");
    return !value.empty() && value != "0";
  }

  // `what` names the setting in the message for a bad value.
  template <std::integral Integer>
  std::optional<Integer> count(std::string_view name, std::string_view what) const {
    const auto written = text(name);
    if (!written) return std::nullopt;
    const auto value = parse_integer<Integer>(*written);
    if (value && !written->starts_with('-')) return value;
    throw InputError(concat({what, " must be a whole number, 0 or more, not ", quote(*written)}));
  }

  std::optional<double> positive_real(std::string_view name, std::string_view what) const {
    const auto written = text(name);
    if (!written) return std::nullopt;
    const auto value = parse_real(*written);
    if (value && *value > 0) return value;
    throw InputError(concat({what, " must be a number above 0, not ", quote(*written)}));
  }

  std::vector<std::string> parameter_keys() const {
    std::vector<std::string> keys;
    for (const std::string_view assignment : assignments_) {
      const std::string_view name = name_in(assignment);
      if (name.starts_with(setting::kParameterPrefix)) keys.emplace_back(name.substr(setting::kParameterPrefix.size()));
    }
    return keys;
  }

 private:
  static std::string_view name_in(std::string_view assignment) { return assignment.substr(0, assignment.find('=')); }

  void take_assignment(std::string_view assignment) {
    if (assignment.starts_with("AHC_") && name_in(assignment) != assignment) assignments_.emplace_back(assignment);
  }

  std::vector<std::string> assignments_;  // NAME=VALUE; there are few, and a later one overrides
};

}  // namespace ahc
