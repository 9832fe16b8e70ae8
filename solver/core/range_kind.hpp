// What a parameter's range means to the tuner and to the check of a value.
#pragma once

#include <cstdint>

namespace ahc {

// How a tuner should spread its tries over the range. A logarithmic one from 0 is tried from near 0 up.
enum class Scale : std::uint8_t { kLinear, kLog };

// A value outside a limit is refused. A guide only tells the tuner where to look, and any value is allowed, except a
// negative one if the range has none.
enum class RangeKind : std::uint8_t { kLimit, kGuide };

}  // namespace ahc
