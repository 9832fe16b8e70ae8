// Wall-clock time since the program started.
#pragma once

#include <chrono>
#include <cstdlib>

namespace ahc {

inline const std::chrono::steady_clock::time_point kProgramStart = std::chrono::steady_clock::now();

#ifdef AHC_BUNDLED
inline constexpr double kClockRate = 1;
#else
// For `ahc --speed` in a static program. In any other, ahc hides the variable and scales every clock itself.
inline const double kClockRate =
    std::getenv("AHC_SPEED") != nullptr ? 1 / std::strtod(std::getenv("AHC_SPEED"), nullptr) : 1;
#endif

// About 25 ns a call.
inline double elapsed_seconds() {
  return kClockRate * std::chrono::duration<double>(std::chrono::steady_clock::now() - kProgramStart).count();
}

}  // namespace ahc
