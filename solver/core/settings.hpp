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
  [[gnu::cold]] static Settings of_this_process(std::string_view compiled = AHC_COMPILED_SETTINGS) {
    Settings settings;
    while (!compiled.empty()) {
      const std::string_view line = compiled.substr(0, compiled.find('\n'));
      settings.take_assignment(line);
      compiled.remove_prefix(line.size() + (line.size() < compiled.size()));
    }
    for (char** entry = environ; *entry != nullptr; ++entry) settings.take_assignment(*entry);
    return settings;
  }

  void set(std::string_view name, std::string_view value) {
    assignments_ += concat({name, "=", value, std::string_view("\0", 1)});
  }

  [[gnu::cold]] std::optional<std::string> text(std::string_view name) const {
    std::optional<std::string_view> latest;
    for_each([&](std::string_view known, std::string_view value) { latest = known == name ? value : latest; });
    return latest ? std::optional(concat({*latest})) : std::nullopt;
  }

  bool flag(std::string_view name) const {
    const auto value = text(name);
    return value && !value->empty() && std::string_view(*value) != "0";
  }

  // `what` names the setting in the message for a bad value.
  template <std::integral Integer>
  std::optional<Integer> count(std::string_view name, std::string_view what) const {
    const auto written = text(name);
    if (!written) return std::nullopt;
    const auto value = parse_integer<Integer>(*written);
    if (value && !written->starts_with('-')) return value;
    throw_input_error({what, " must be a whole number, 0 or more, not ", quote(*written)});
  }

  std::optional<double> positive_real(std::string_view name, std::string_view what) const {
    const auto written = text(name);
    if (!written) return std::nullopt;
    const auto value = parse_real(*written);
    if (value && *value > 0) return value;
    throw_input_error({what, " must be a number above 0, not ", quote(*written)});
  }

  void for_each_parameter_key(auto visit) const {
    for_each([&](std::string_view name, std::string_view /*value*/) {
      if (name.starts_with(setting::kParameterPrefix)) visit(name.substr(setting::kParameterPrefix.size()));
    });
  }

  std::vector<std::string> parameter_keys() const {
    std::vector<std::string> keys;
    for_each_parameter_key([&](std::string_view key) { keys.push_back(concat({key})); });
    return keys;
  }

 private:
  void for_each(auto visit) const {
    for (std::string_view rest = assignments_; !rest.empty(); rest.remove_prefix(rest.find('\0') + 1)) {
      const std::string_view assignment = rest.data();
      visit(assignment.substr(0, assignment.find('=')), assignment.substr(assignment.find('=') + 1));
    }
  }

  [[gnu::cold]] void take_assignment(std::string_view assignment) {
    const std::size_t equals = assignment.find('=');
    if (!assignment.starts_with("AHC_") || equals == std::string_view::npos) return;
    set(assignment.substr(0, equals), assignment.substr(equals + 1));
  }

  // NAME=VALUE and a null each, as in the environment; a later one overrides. A vector of them is slow to compile.
  std::string assignments_;
};

}  // namespace ahc
