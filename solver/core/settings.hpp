// A solver's settings, as AHC_* names with values: first those compiled in, then those of the environment.
#pragma once

#include <concepts>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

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

inline std::string of_parameter(std::string_view key) { return std::string(kParameterPrefix) + std::string(key); }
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

  void set(const std::string& name, std::string value) { values_[name] = std::move(value); }

  std::optional<std::string> text(std::string_view name) const {
    const auto found = values_.find(name);
    if (found == values_.end()) return std::nullopt;
    return found->second;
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
    throw InputError(std::string(what) + " must be a whole number, 0 or more, not " + quote(*written));
  }

  std::optional<double> positive_real(std::string_view name, std::string_view what) const {
    const auto written = text(name);
    if (!written) return std::nullopt;
    const auto value = parse_real(*written);
    if (value && *value > 0) return value;
    throw InputError(std::string(what) + " must be a number above 0, not " + quote(*written));
  }

  std::vector<std::string> parameter_keys() const {
    std::vector<std::string> keys;
    for (const auto& [name, value] : values_) {
      if (name.starts_with(setting::kParameterPrefix)) keys.push_back(name.substr(setting::kParameterPrefix.size()));
    }
    return keys;
  }

 private:
  void take_assignment(std::string_view assignment) {
    const auto equals = assignment.find('=');
    if (!assignment.starts_with("AHC_") || equals == std::string_view::npos) return;
    set(std::string(assignment.substr(0, equals)), std::string(assignment.substr(equals + 1)));
  }

  std::map<std::string, std::string, std::less<>> values_;
};

}  // namespace ahc
