#include "interop/timestamp.hpp"

#include <algorithm>
#include <ctime>

#include "support/format.hpp"

namespace ahc {

std::optional<std::int64_t> parse_timestamp(const std::string& text) {
  std::tm time{};
  const char* const fraction = strptime(text.c_str(), "%Y-%m-%dT%H:%M:%S", &time);
  if (fraction == nullptr) return std::nullopt;
  const std::size_t zone = std::min(text.find_first_not_of(".0123456789", fraction - text.c_str()), text.size());
  std::tm offset{};
  const char* const end = strptime(text.c_str() + zone, "%z", &offset);
  if (end == nullptr || *end != '\0') return std::nullopt;
  return timegm(&time) - offset.tm_gmtoff;
}

std::string format_timestamp(std::int64_t seconds) {
  const std::time_t moment = seconds;
  std::tm time{};
  localtime_r(&moment, &time);
  std::string text = fmt::format("{:%Y-%m-%dT%H:%M:%S%z}", time);
  return text.insert(text.size() - 2, ":");
}

}  // namespace ahc
