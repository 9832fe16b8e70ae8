// Scores and their means as text. Totals and means are exact, whatever their size.
#pragma once

#include <cstddef>
#include <string>

#include "stats/field.hpp"

namespace ahc {

// total / count, rounded half away from zero to `decimals` places. Precondition: count > 0, decimals <= 12.
std::string exact_quotient(WideScore total, std::size_t count = 1, int decimals = 0);

// -1234567.891 as -1,234,567.891
std::string with_separators(std::string number);

// A difference with its sign, to as many places as show three digits of `scale`.
std::string signed_text(double value, double scale);

}  // namespace ahc
