// The small types that every part of the tools speaks in.
#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "support/enum_names.hpp"

namespace ahc {

using Seed = std::uint64_t;
using Score = std::int64_t;
using Features = std::map<std::string, double>;
using KeyValues = std::map<std::string, std::string>;

enum class Objective : std::uint8_t { kMaximise, kMinimise };
inline constexpr EnumNames<Objective, 2> kObjectiveNames{"objective", {"max", "min"}};

// What runs are compared by. Cases can differ a millionfold in score, and then these disagree.
enum class Metric : std::uint8_t { kAbsolute, kRelative, kLog, kRank };
inline constexpr EnumNames<Metric, 4> kMetricNames{"metric", {"absolute", "relative", "log", "rank"}};

constexpr bool is_better(Objective objective, Score a, Score b) {
  return objective == Objective::kMaximise ? a > b : a < b;
}

}  // namespace ahc
