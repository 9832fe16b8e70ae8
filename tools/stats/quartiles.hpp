// The five numbers of a box plot.
#pragma once

#include <array>
#include <optional>
#include <vector>

namespace ahc {

// The least value, the three quartiles and the greatest. A quartile between two values is interpolated.
using Quartiles = std::array<double, 5>;

// Nothing if there are no values.
std::optional<Quartiles> quartiles_of(std::vector<double> values);

}  // namespace ahc
