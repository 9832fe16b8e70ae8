// Cutting, splitting and filling in text.
#pragma once

#include <cassert>

#include "support/vocabulary.hpp"

namespace ahc {

inline std::string_view trimmed(std::string_view text) {
  constexpr std::string_view kBlanks = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(kBlanks), text.size()));
  return text.substr(0, text.find_last_not_of(kBlanks) + 1);
}

inline std::string_view last_bytes(std::string_view text, std::size_t most) {
  return text.substr(text.size() - std::min(text.size(), most));
}

// The parts of a list such as PATH, with the empty ones.
inline std::vector<std::string> split_at(std::string_view list, char separator) {
  std::vector<std::string> parts;
  for (std::size_t begin = 0; begin <= list.size(); begin += parts.back().size() + 1) {
    parts.emplace_back(list.substr(begin, list.find(separator, begin) - begin));
  }
  return parts;
}

// Replaces keys such as {input}. One pass, so that a value is never searched for placeholders itself.
inline std::string fill_placeholders(std::string_view text, const KeyValues& values) {
  assert(!values.contains(""));
  std::string filled;
  while (!text.empty()) {
    const auto found = std::ranges::find_if(values, [&](const auto& entry) { return text.starts_with(entry.first); });
    filled += found == values.end() ? text.substr(0, 1) : found->second;
    text.remove_prefix(found == values.end() ? 1 : found->first.size());
  }
  return filled;
}

}  // namespace ahc
