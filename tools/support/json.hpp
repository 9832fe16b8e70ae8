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

template <class Value>
nlohmann::json or_null(const std::optional<Value>& value) {
  return value ? nlohmann::json(*value) : nlohmann::json();
}

}  // namespace ahc
