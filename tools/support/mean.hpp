// The mean of the values that are there.
#pragma once

#include <cstddef>
#include <optional>

namespace ahc {

struct Mean {
  double sum = 0;
  std::size_t count = 0;

  void add(std::optional<double> value) {
    sum += value.value_or(0);
    count += value.has_value();
  }

  std::optional<double> value() const {
    if (count == 0) return std::nullopt;
    return sum / static_cast<double>(count);
  }
};

}  // namespace ahc
