// Small numbers side by side, as many as one vector register holds. Arithmetic, comparisons and `?:` work on all lanes
// at once, in GCC and Clang. A comparison gives -1 where it holds. Wider vectors than a register are many times slower.
#pragma once

#include <cstdint>

namespace ahc {

#ifdef __AVX512BW__
inline constexpr int kRegisterBytes = 64;
#elif defined(__AVX2__)
inline constexpr int kRegisterBytes = 32;
#else
inline constexpr int kRegisterBytes = 16;
#endif

using Lanes8 = std::int8_t __attribute__((vector_size(kRegisterBytes)));
using Lanes16 = std::int16_t __attribute__((vector_size(kRegisterBytes)));

}  // namespace ahc
