// The values that `ahc tune` may try for one parameter, as ahc.toml and --space write them:
// 1..100 (whole numbers), 0.5..2.0 (real ones), either with :log after it, or a,b,c (choices).
#pragma once

#include "support/vocabulary.hpp"

namespace ahc {

struct SearchRange {
  enum class Kind : std::uint8_t { kInteger, kReal, kChoice };

  Kind kind = Kind::kChoice;
  double low = 0;
  double high = 0;
  bool is_log = false;
  std::vector<std::string> choices{};

  bool holds(const std::string& value) const;
  std::string text() const;
};

// Whether doubles, which the sampler works in, hold every whole number of the range.
bool are_exact_bounds(double low, double high);

// Throws InputError for a bad key too.
SearchRange parse_search_range(const std::string& key, const std::string& text);

}  // namespace ahc
