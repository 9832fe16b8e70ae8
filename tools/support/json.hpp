// JSON as the tools write it.
#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>

namespace ahc {

// One line. A byte that is not UTF-8, which a solver's output may hold, becomes U+FFFD.
inline std::string json_line(const nlohmann::json& value) {
  return value.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

// The same, with the members in the order in which they were added.
inline std::string ordered_json_line(const nlohmann::ordered_json& value) {
  return value.dump(-1, ' ', false, nlohmann::ordered_json::error_handler_t::replace);
}

// Of pairs of a name and a value.
nlohmann::ordered_json ordered_object(const auto& members) {
  return nlohmann::ordered_json::object_t(members.begin(), members.end());
}

inline nlohmann::json number_or_text(const std::string& text) {
  const nlohmann::json number = nlohmann::json::parse(text, nullptr, false);
  return number.is_number() ? number : nlohmann::json(text);
}

template <class Value>
nlohmann::json or_null(const std::optional<Value>& value) {
  return value ? nlohmann::json(*value) : nlohmann::json();
}

}  // namespace ahc
