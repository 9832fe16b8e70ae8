#include "stats/number_text.hpp"

#include <cassert>

#include "support/format.hpp"

namespace ahc {

std::string exact_quotient(WideScore total, std::size_t count, int decimals) {
  assert(count > 0 && decimals <= 12);
  WideScore scaled = total < 0 ? -total : total;
  for (int place = 0; place < decimals; ++place) scaled *= 10;
  scaled = (2 * scaled + count) / (2 * static_cast<WideScore>(count));
  std::string digits = fmt::format("{:0{}}", scaled, decimals + 1);
  if (decimals > 0) digits.insert(digits.size() - decimals, ".");
  return total < 0 && scaled != 0 ? "-" + digits : digits;
}

std::string with_separators(std::string number) {
  constexpr std::size_t kGroup = 3;
  const std::size_t first = number.find_first_of("0123456789");
  if (first == std::string::npos) return number;
  for (std::size_t end = std::min(number.find('.'), number.size()); end > first + kGroup; end -= kGroup) {
    number.insert(end - kGroup, ",");
  }
  return number;
}

std::string signed_text(double value, double scale) {
  constexpr int kMostDecimals = 9;
  if (value == 0) return "0";
  const double magnitude = std::floor(std::log10(std::abs(scale != 0 ? scale : value)));
  return with_separators(fmt::format("{:+.{}f}", value, std::clamp(2 - static_cast<int>(magnitude), 0, kMostDecimals)));
}

std::string gain_text(double gain, double scale, Metric metric, Objective objective) {
  if (is_percentage(metric)) return signed_text(100 * gain, 100 * scale) + "%";
  return signed_text(direction_of(metric, objective) * gain, scale);
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string latest_names_text(std::span<const std::string> oldest_first) {
  constexpr std::size_t kMostNamed = 10;
  const auto named = oldest_first.last(std::min(kMostNamed, oldest_first.size()));
  const std::size_t more = oldest_first.size() - named.size();
  return fmt::format("{}{}", fmt::join(named, ", "), more > 0 ? " and " + counted(more, "earlier run") : "");
}

std::string size_text(std::uintmax_t bytes) {
  const double mebibytes = static_cast<double>(bytes) / kMebibyte;
  return mebibytes < 1024 ? fmt::format("{:.1f} MiB", mebibytes) : fmt::format("{:.1f} GiB", mebibytes / 1024);
}

}  // namespace ahc
