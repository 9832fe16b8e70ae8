// Wall-clock time since the program started.
#pragma once

#include <chrono>

namespace ahc {

inline const std::chrono::steady_clock::time_point kProgramStart = std::chrono::steady_clock::now();

// About 25 ns a call.
inline double elapsed_seconds() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - kProgramStart).count();
}

}  // namespace ahc
