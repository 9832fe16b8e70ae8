// A solver's listing for people to read, as `--list` and `ahc strategies` print it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

#include "core/listing.hpp"

namespace ahc {
namespace strategy_table_detail {

inline std::string range_of(const Parameter& parameter) {
  if (parameter.type != Parameter::Type::kChoice) {
    return parameter.text_of(parameter.lowest()) + " to " + parameter.text_of(parameter.highest()) +
           (parameter.range_kind == RangeKind::kGuide ? " (guide)" : "");
  }
  std::string choices;
  for (const std::string& choice : parameter.choices) choices += (choices.empty() ? "" : "|") + choice;
  return choices;
}

inline std::string column(std::string text, std::size_t width) {
  text.resize(std::max(text.size() + 1, width), ' ');
  return text;
}

inline std::string line_of(const Parameter& parameter) {
  return "    " + column(parameter.key + "=" + parameter.text_of(parameter.preset), 25) +
         column(range_of(parameter), 19) + parameter.meaning + "\n";
}

}  // namespace strategy_table_detail

inline std::string strategy_table(const std::vector<StrategyInfo>& strategies) {
  std::string table;
  for (const StrategyInfo& strategy : strategies) {
    table += strategy.name + (table.empty() ? " (default): " : ": ") + strategy.summary + "\n";
    for (const Parameter& parameter : strategy.parameters) table += strategy_table_detail::line_of(parameter);
  }
  return printable(table, "\n");
}

}  // namespace ahc
