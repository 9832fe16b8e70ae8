// A solver's listing for people to read, as `--list` and `ahc strategies` print it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <set>
#include <string>
#include <vector>

#include "core/internal/parameter.hpp"

namespace ahc {

struct StrategyInfo {
  std::string name;
  std::string summary;
  Parameters parameters;
};

namespace internal {

inline std::string range_of(const Parameter& parameter) {
  if (parameter.type != Parameter::Type::kChoice) {
    return parameter.lowest() + " to " + parameter.highest() +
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
  return "    " + column(parameter.key + "=" + parameter.preset, 25) + column(range_of(parameter), 19) +
         parameter.meaning + "\n";
}

}  // namespace internal

inline std::string strategy_table(const std::vector<StrategyInfo>& strategies) {
  std::string table;
  for (const StrategyInfo& strategy : strategies) {
    table += strategy.name + (table.empty() ? " (default): " : ": ") + strategy.summary + "\n";
    for (std::set<std::string> keys; const Parameter& parameter : strategy.parameters) {
      if (keys.insert(parameter.key).second) table += internal::line_of(parameter);
    }
  }
  return printable(table, "\n");
}

}  // namespace ahc
