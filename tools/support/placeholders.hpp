// Fills placeholders such as {input} into a text.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "support/vocabulary.hpp"

namespace ahc {

// One pass, so that a value is never searched for placeholders itself. Precondition: no key is empty.
inline std::string fill_placeholders(std::string_view text, const KeyValues& values) {
  std::string filled;
  while (!text.empty()) {
    const auto found = std::ranges::find_if(values, [&](const auto& entry) { return text.starts_with(entry.first); });
    filled += found == values.end() ? text.substr(0, 1) : found->second;
    text.remove_prefix(found == values.end() ? 1 : found->first.size());
  }
  return filled;
}

}  // namespace ahc
