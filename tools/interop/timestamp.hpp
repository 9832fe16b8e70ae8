// Times as pahcer writes them (RFC 3339), to and from seconds since 1970.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace ahc {

// 2026-01-02T03:04:05.123+09:00, or with Z. The fraction is dropped.
std::optional<std::int64_t> parse_timestamp(const std::string& text);

// In the local time zone.
std::string format_timestamp(std::int64_t seconds);

}  // namespace ahc
