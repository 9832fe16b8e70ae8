// The named values of a case, in the order in which they were first printed. A case has few, so a search is linear.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace ahc {

using ReportedValue = std::pair<std::string, std::string>;
using ReportedValues = std::vector<ReportedValue>;

// Null if there is none.
inline auto* value_named(auto& values, std::string_view name) {
  const auto found = std::ranges::find(values, name, &ReportedValue::first);
  return found == values.end() ? nullptr : &found->second;
}

}  // namespace ahc
