// A solver's listing for people to read, as `--list` and `ahc strategies` print it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <variant>
#include <vector>

#include "core/listing.hpp"
#include "core/numbers.hpp"

namespace ahc {
namespace strategy_table_detail {

inline std::string text_of(int value) { return std::to_string(value); }
inline std::string text_of(double value) { return real_to_string(value); }
inline std::string text_of(const std::string& value) { return value; }

inline std::string range_of(const ChoiceParameter& parameter) {
  std::string choices;
  for (const std::string& choice : parameter.choices) choices += (choices.empty() ? "" : "|") + choice;
  return choices;
}

template <class Numeric>
std::string range_of(const Numeric& parameter) {
  return text_of(parameter.low) + " to " + text_of(parameter.high);
}

inline std::string column(std::string text, std::size_t width) {
  text.resize(std::max(text.size() + 1, width), ' ');
  return text;
}

template <class Declared>
std::string line_of(const Declared& parameter) {
  return "    " + column(parameter.key + "=" + text_of(parameter.preset), 25) + column(range_of(parameter), 19) +
         parameter.meaning + "\n";
}

}  // namespace strategy_table_detail

inline std::string strategy_table(const std::vector<StrategyInfo>& strategies) {
  std::string table;
  for (const StrategyInfo& strategy : strategies) {
    table += strategy.name + (table.empty() ? " (default): " : ": ") + strategy.summary + "\n";
    for (const Parameter& parameter : strategy.parameters) {
      table += std::visit([](const auto& typed) { return strategy_table_detail::line_of(typed); }, parameter);
    }
  }
  return printable(table, "\n");
}

}  // namespace ahc
