#include "config/search_range.hpp"

#include "config/config.hpp"
#include "support/format.hpp"
#include "support/strings.hpp"

namespace ahc {
namespace {

constexpr std::string_view kRangeDots = "..";
constexpr std::string_view kLogSuffix = ":log";

SearchRange parse_choices(const std::string& text) {
  SearchRange range;
  for (const std::string& part : split_at(text, ',')) {
    const std::string choice(trimmed(part));
    if (choice.empty() || printable(choice) != choice) throw InputError("a choice is empty or unprintable");
    if (range.holds(choice)) throw InputError("the choice " + quote(choice) + " is given twice");
    range.choices.push_back(choice);
  }
  return range;
}

SearchRange parse_bounds(std::string_view text) {
  const bool is_log = text.ends_with(kLogSuffix);
  if (is_log) text.remove_suffix(kLogSuffix.size());
  const std::size_t dots = text.find(kRangeDots);
  const std::string_view low_text = trimmed(text.substr(0, dots));
  const std::string_view high_text =
      dots == std::string_view::npos ? "" : trimmed(text.substr(dots + kRangeDots.size()));
  const auto low = parse_real(low_text);
  const auto high = parse_real(high_text);
  if (!low || !high) throw InputError("expected LOW..HIGH, LOW..HIGH:log, or choices such as a,b,c");
  if (*low >= *high) throw InputError("the low end must be below the high end");
  if (!are_exact_bounds(*low, *high)) throw InputError("both ends must be between -1e15 and 1e15");
  if (is_log && *low <= 0) throw InputError("a logarithmic range must start above 0");
  const bool is_whole = parse_integer<std::int64_t>(low_text) && parse_integer<std::int64_t>(high_text);
  return {is_whole ? SearchRange::Kind::kInteger : SearchRange::Kind::kReal, *low, *high, is_log};
}

}  // namespace

std::string SearchRange::text() const {
  if (kind == Kind::kChoice) return fmt::format("{}", fmt::join(choices, ","));
  return fmt::format("{}..{}{}", low, high, is_log ? ":log" : "");
}

bool SearchRange::holds(const std::string& value) const {
  if (kind == Kind::kChoice) return std::find(choices.begin(), choices.end(), value) != choices.end();
  const auto number = parse_real(value);
  return number && *number >= low && *number <= high && (kind == Kind::kReal || *number == std::floor(*number));
}

bool are_exact_bounds(double low, double high) { return std::max(-low, high) <= 1e15; }

SearchRange parse_search_range(const std::string& key, const std::string& text) {
  check_parameter_key(key);
  try {
    return text.find(',') == std::string::npos ? parse_bounds(trimmed(text)) : parse_choices(text);
  } catch (const InputError& error) {
    throw InputError("the range " + quote(text) + " of " + key + ": " + error.what());
  }
}

}  // namespace ahc
