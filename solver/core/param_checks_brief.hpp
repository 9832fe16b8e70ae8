// `ahc bundle` puts this in place of core/param_checks.hpp if only ahc.hpp needs that. It gives the same values, in a
// tenth of the lines: a submission needs no listing and no spelling suggestions.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstdlib>
#include <optional>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "core/numbers.hpp"
#include "core/range_kind.hpp"
#include "core/settings.hpp"

namespace ahc::param_detail {

inline std::vector<std::string> declared_keys;

template <class Value>
Value read(const Settings& settings, const char* key, Value preset, auto low, auto high, const char* /*meaning*/,
           Scale /*scale*/, RangeKind range_kind) {
  declared_keys.emplace_back(key);
  const auto written = settings.text(setting::of_parameter(key));
  if (!written) return preset;
  std::optional<Value> value;
  if constexpr (std::integral<Value>) value = parse_integer<Value>(*written);
  if constexpr (!std::integral<Value>) value = parse_real(*written);
  const Value lowest = std::min(preset, nearest_number<Value>(low));
  const Value highest = std::max(preset, nearest_number<Value>(high));
  const bool is_guide = range_kind == RangeKind::kGuide;
  if (value && (is_guide ? *value >= 0 || lowest < 0 : *value >= lowest && *value <= highest)) return *value;
  throw InputError(concat({"parameter ", key, " cannot be ", quote(*written)}));
}

inline void list_or_check(const Settings& settings) {
  if (settings.flag(setting::kList)) std::exit(kExitDone);
  for (const std::string& key : settings.parameter_keys()) {
    if (std::ranges::count(declared_keys, key) == 0) throw InputError(concat({"unknown parameter ", quote(key)}));
  }
}

}  // namespace ahc::param_detail
