// A solver's settings, as AHC_* names with values: first those compiled in, then those of the environment.
#pragma once

#include <concepts>
#include <optional>
#include <string>
#include <string_view>

#include "core/error.hpp"
#include "core/internal/concat.hpp"
#include "core/internal/numbers.hpp"
#include "core/internal/utf8.hpp"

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
inline constexpr const char* kSpeed = "AHC_SPEED";
inline constexpr const char* kTrace = "AHC_TRACE";
inline constexpr const char* kBatch = "AHC_BATCH";  // set if a report's figures are stored, and not read by a person
inline constexpr const char* kList = "AHC_LIST";
inline constexpr std::string_view kParameterPrefix = "AHC_PARAM_";
inline constexpr const char* kReportKey = "report";  // of the library's own parameter

// The value of a setting that is a formula, until the solver has passed the features that it needs.
inline constexpr const char* kPending = "unknown_before_ahc_feature";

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

  void set(std::string_view name, std::string_view value) { append(assignments_, {kSeparator, name, "=", value}); }

  [[gnu::cold]] std::optional<std::string> text(std::string_view name) const {
    const std::size_t start = assignments_.rfind(concat({kSeparator, name, "="}));
    if (start == std::string::npos) return std::nullopt;
    return concat({&assignments_[start + name.size() + 2]});
  }

  bool has_pending() const { return assignments_.find(setting::kPending) != std::string::npos; }

  bool flag(std::string_view name) const {
    const auto value = text(name);
    return value && !value->empty() && std::string_view(*value) != "0";
  }

  // `what` names the setting in the message for a bad value.
  template <std::integral Integer>
  [[gnu::cold]] std::optional<Integer> count(std::string_view name, std::string_view what) const {
    const auto written = text(name);
    if (!written) return std::nullopt;
    const auto value = parse_integer<Integer>(*written);
    if (value && !written->starts_with('-')) return value;
    throw_input_error({what, " must be a whole number, 0 or more, not ", quote(*written)});
  }

  // In seconds.
  [[gnu::cold]] double time_limit(double preset) const {
    const auto written = text(setting::kTimeLimit);
    const auto seconds = written ? parse_real(*written) : preset;
    if (!written || seconds > 0) return *seconds;
    throw_input_error({"the time limit must be a number above 0, not ", quote(*written)});
  }

  [[gnu::cold]] void for_each_parameter_key(auto visit) const {
    const std::string opening = concat({kSeparator, setting::kParameterPrefix});
    for (std::size_t at = 0; (at = assignments_.find(opening, at)) != std::string::npos;) {
      at += opening.size();
      visit(std::string_view(&assignments_[at], assignments_.find('=', at) - at));
    }
  }

 private:
  static constexpr std::string_view kSeparator{"\0", 1};

  void take_assignment(std::string_view assignment) {
    if (assignment.starts_with("AHC_") && assignment.find('=') != std::string_view::npos)
      append(assignments_, {kSeparator, assignment});
  }

  // A null and NAME=VALUE each; a later one overrides. A map of them is slow to compile.
  std::string assignments_;
};

}  // namespace ahc
