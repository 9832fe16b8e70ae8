// What a solver says of itself under AHC_LIST=1: its strategies and their parameters, as one line of JSON.
// Written by hand because a judge has no JSON library, and cold because that compiles faster.
#pragma once

#include <string>
#include <string_view>

#include "core/internal/concat.hpp"
#include "core/internal/parameter.hpp"
#include "core/internal/utf8.hpp"

namespace ahc::internal {

inline void append_item(std::string& list, std::string_view item) { append(list, {list.empty() ? "" : ",", item}); }

[[gnu::cold]] inline std::string parameter_json(const Parameter& one) {
  const std::string json = concat({R"({"key":)", json_string(one.key), R"(,"meaning":)", json_string(one.meaning),
                                   one.is_tuned ? "" : R"(,"tuned":false)", R"(,"default":)"});
  if (one.type != Parameter::Type::kChoice) {
    return concat({json, one.preset, R"(,"type":)",
                   one.type == Parameter::Type::kInteger ? R"("integer")" : R"("real")", R"(,"min":)", one.low,
                   R"(,"max":)", one.high, R"(,"log":)", one.scale == Scale::kLog ? "true" : "false",
                   one.range_kind == RangeKind::kGuide ? R"(,"guide":true})" : "}"});
  }
  std::string choices;
  for (const std::string& choice : one.choices) append_item(choices, json_string(choice));
  return concat({json, json_string(one.preset), R"(,"type":"choice","choices":[)", choices, "]}"});
}

[[gnu::cold]] inline std::string strategy_json(std::string_view name, std::string_view summary, const Parameters& all) {
  std::string parameters;
  for (const Parameter& parameter : all) append_item(parameters, parameter_json(parameter));
  return concat({R"({"name":)", json_string(name), R"(,"summary":)", json_string(summary), R"(,"parameters":[)",
                 parameters, "]}"});
}

// The first strategy is the default.
[[gnu::cold]] inline std::string listing_json(std::string_view strategies) {
  return concat({R"({"strategies":[)", strategies, "]}\n"});
}

}  // namespace ahc::internal
