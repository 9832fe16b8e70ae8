#include "stats/quartiles.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>

namespace ahc {

std::optional<Quartiles> quartiles_of(std::vector<double> values) {
  if (values.empty()) return std::nullopt;
  std::ranges::sort(values);
  Quartiles quartiles{};
  for (std::size_t quarter = 0; quarter < quartiles.size(); ++quarter) {
    const double place = static_cast<double>((values.size() - 1) * quarter) / 4;
    const auto below = static_cast<std::size_t>(place);
    quartiles[quarter] = std::lerp(values[below], values[std::min(below + 1, values.size() - 1)], std::fmod(place, 1));
  }
  return quartiles;
}

}  // namespace ahc
