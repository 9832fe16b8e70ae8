// What a solver says of itself under AHC_LIST=1: its strategies and their parameters, as one line of JSON.
// Written by hand because a judge has no JSON library, and cold because that compiles faster.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/concat.hpp"
#include "core/parameter.hpp"
#include "core/utf8.hpp"

namespace ahc {

struct StrategyInfo {
  std::string name;
  std::string summary;
  std::vector<Parameter> parameters;
};

namespace listing_detail {

template <class Item, class Write>
[[gnu::cold]] std::string json_array(const std::vector<Item>& items, Write write) {
  std::string list;
  for (const Item& item : items) list += concat({list.empty() ? "" : ",", write(item)});
  return concat({"[", list, "]"});
}

[[gnu::cold]] inline std::string value_fields(const Parameter& parameter) {
  const std::string preset = parameter.text_of(parameter.preset);
  if (parameter.type == Parameter::Type::kChoice) {
    return concat({R"("type":"choice","default":)", json_string(preset), R"(,"choices":)",
                   json_array(parameter.choices, json_string)});
  }
  // A logarithmic range cannot be widened to a default such as 0, and must not be lost.
  const bool starts_later = parameter.scale == Scale::kLog && parameter.lowest() <= 0 && parameter.low > 0;
  return concat({R"("type":)", parameter.type == Parameter::Type::kInteger ? R"("integer")" : R"("real")",
                 R"(,"default":)", preset, R"(,"min":)", parameter.text_of(parameter.lowest()), R"(,"max":)",
                 parameter.text_of(parameter.highest()), R"(,"log":)",
                 parameter.scale == Scale::kLog ? "true" : "false",
                 starts_later ? concat({R"(,"tuned_from":)", parameter.text_of(parameter.low)}) : "",
                 parameter.range_kind == RangeKind::kGuide ? R"(,"guide":true)" : ""});
}

[[gnu::cold]] inline std::string repeat_json(const Parameter& repeat) {
  return concat({"{", value_fields(repeat), "}"});
}

[[gnu::cold]] inline std::string parameter_json(const Parameter& parameter) {
  return concat(
      {R"({"key":)", json_string(parameter.key), ",", value_fields(parameter), R"(,"meaning":)",
       json_string(parameter.meaning), parameter.is_tuned ? "" : R"(,"tuned":false)",
       parameter.repeats.empty() ? "" : concat({R"(,"repeats":)", json_array(parameter.repeats, repeat_json)}), "}"});
}

template <class Listed>
[[gnu::cold]] std::string strategy_json(const Listed& strategy) {
  return concat({R"({"name":)", json_string(strategy.name), R"(,"summary":)", json_string(strategy.summary),
                 R"(,"parameters":)", json_array(strategy.parameters, parameter_json), "}"});
}

}  // namespace listing_detail

// Takes a Strategy as it does a StrategyInfo. The first is the default. A strict solver refuses any other name.
template <class Listed = StrategyInfo>
[[gnu::cold]] std::string listing_json(const std::vector<Listed>& strategies, bool is_strict = false) {
  return concat({R"({"strategies":)", listing_detail::json_array(strategies, listing_detail::strategy_json<Listed>),
                 is_strict ? R"(,"strict":true)" : "", "}\n"});
}

}  // namespace ahc
