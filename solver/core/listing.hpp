// What a solver says of itself under AHC_LIST=1: its strategies and their parameters, as one line of JSON.
// Written by hand because a judge has no JSON library, and cold because that compiles faster.
#pragma once

#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/numbers.hpp"
#include "core/parameter.hpp"
#include "core/utf8.hpp"

namespace ahc {

struct StrategyInfo {
  std::string name;
  std::string summary;
  std::vector<Parameter> parameters;
};

namespace listing_detail {

[[gnu::cold]] inline std::string json(std::string_view text) {
  std::string result = "\"";
  for (const char byte : printable(text)) {
    if (byte == '"' || byte == '\\') result += '\\';
    result += byte;
  }
  return result + '"';
}

template <class Item, class Write>
std::string json_array(const std::vector<Item>& items, Write write) {
  std::string result = "[";
  for (const Item& item : items) result += (result.size() > 1 ? "," : "") + write(item);
  return result + "]";
}

template <class Numeric, class Write>
std::string range_fields(const Numeric& parameter, std::string_view type, Write write) {
  return R"("type":)" + json(type) + R"(,"default":)" + write(parameter.preset) + R"(,"min":)" + write(parameter.low) +
         R"(,"max":)" + write(parameter.high) + R"(,"log":)" + (parameter.scale == Scale::kLog ? "true" : "false");
}

inline std::string value_fields(const IntegerParameter& parameter) {
  return range_fields(parameter, "integer", [](int value) { return std::to_string(value); });
}

inline std::string value_fields(const RealParameter& parameter) {
  return range_fields(parameter, "real", real_to_string);
}

inline std::string value_fields(const ChoiceParameter& parameter) {
  return R"("type":"choice","default":)" + json(parameter.preset) + R"(,"choices":)" +
         json_array(parameter.choices, json);
}

[[gnu::cold]] inline std::string parameter_json(const Parameter& parameter) {
  const auto write = [](const auto& typed) {
    return R"({"key":)" + json(typed.key) + "," + value_fields(typed) + R"(,"meaning":)" + json(typed.meaning) +
           (typed.is_tuned ? "}" : R"(,"tuned":false})");
  };
  return std::visit(write, parameter);
}

[[gnu::cold]] inline std::string strategy_json(const StrategyInfo& strategy) {
  return R"({"name":)" + json(strategy.name) + R"(,"summary":)" + json(strategy.summary) + R"(,"parameters":)" +
         json_array(strategy.parameters, parameter_json) + "}";
}

}  // namespace listing_detail

// The first strategy is the default.
[[gnu::cold]] inline std::string listing_json(const std::vector<StrategyInfo>& strategies) {
  return R"({"strategies":)" + listing_detail::json_array(strategies, listing_detail::strategy_json) + "}\n";
}

}  // namespace ahc
