// The small types that every part of the tools speaks in.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <set>

#include "core/internal/numbers.hpp"
#include "core/text.hpp"
#include "support/lists.hpp"
#include "support/spelling.hpp"

namespace ahc {

// The words for an enum's values, in the order of the values, as users type them and as they are stored.
template <class Enum, std::size_t kCount>
struct EnumNames {
  std::string_view kind;
  std::array<std::string_view, kCount> names;

  std::string operator[](Enum value) const { return std::string(names.at(static_cast<std::size_t>(value))); }

  Enum parse(std::string_view name) const {
    for (std::size_t value = 0; value < kCount; ++value) {
      if (names[value] == name) return static_cast<Enum>(value);
    }
    throw InputError(unknown_name(kind, name, {names.begin(), names.end()}));
  }
};

using Seed = std::uint64_t;
using Score = std::int64_t;
using Features = std::map<std::string, double>;
using KeyValues = std::map<std::string, std::string>;

std::set<std::string> keys_of(const auto& map) {
  std::set<std::string> names;
  for (const auto& entry : map) names.insert(entry.first);
  return names;
}

// An empty value removes its variable.
inline void override_variables(KeyValues& environment, const KeyValues& variables) {
  for (const auto& [name, value] : variables) {
    environment[name] = value;
    if (value.empty()) environment.erase(name);
  }
}

enum class Objective : std::uint8_t { kMaximise, kMinimise };
inline constexpr EnumNames<Objective, 2> kObjectiveNames{"objective", {"max", "min"}};

// What runs are compared by. Cases can differ a millionfold in score, and then these disagree.
enum class Metric : std::uint8_t { kAbsolute, kRelative, kLog, kRank };
inline constexpr EnumNames<Metric, 4> kMetricNames{"metric", {"absolute", "relative", "log", "rank"}};

constexpr bool is_better(Objective objective, Score a, Score b) {
  return objective == Objective::kMaximise ? a > b : a < b;
}

// How a problem's features are read from an input today. Stored ones may have been read in another way.
struct FeatureReader {
  std::string fingerprint{};  // empty if stored features are always up to date
  std::function<Features(const Text&)> read{};
};

// A request that makes no sense as it was made. `ahc` prints it with the usage line.
class UsageError : public InputError {
 public:
  using InputError::InputError;
};

template <std::integral Integer>
Integer whole_option_value(const std::string& option, const std::string& written, Integer low, Integer high) {
  const auto value = parse_integer<Integer>(written);
  if (value && *value >= low && *value <= high) return *value;
  throw UsageError("--" + option + " takes a whole number from " + std::to_string(low) + " to " + std::to_string(high) +
                   ", not " + quote(written));
}

}  // namespace ahc
