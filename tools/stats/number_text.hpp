// Scores and their means as text. Totals and means are exact, whatever their size.
#pragma once

#include <span>

#include "stats/yardstick.hpp"

namespace ahc {

// total / count, rounded half away from zero to `decimals` places.
std::string exact_quotient(WideScore total, std::size_t count = 1, int decimals = 0);

// -1234567.891 as -1,234,567.891
std::string with_separators(std::string number);

// A difference with its sign, to as many places as show three digits of `scale`.
std::string signed_text(double value, double scale);

// A gain in the metric's own unit and direction: +120, or +0.35%.
std::string gain_text(double gain, double scale, Metric metric, Objective objective);

// 1 case, 2 cases
std::string counted(std::size_t count, std::string_view noun);

// a, b, c and 7 earlier runs
std::string latest_names_text(std::span<const std::string> oldest_first);

// 1.3 GiB
std::string size_text(std::uintmax_t bytes);

}  // namespace ahc
