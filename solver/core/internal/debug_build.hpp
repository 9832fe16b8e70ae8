// Whether the library makes its slow checks and gives advice, as it does under `ahc run --debug`.
#pragma once

#include <cstdio>
#include <cstdlib>

namespace ahc {

// The judge leaves NDEBUG undefined, so that alone does not make a debug build, and `assert` would cost time there.
#if defined(AHC_DEBUG) || defined(_GLIBCXX_DEBUG) || (!defined(NDEBUG) && !defined(__OPTIMIZE__))
inline constexpr bool kIsDebugBuild = true;
#else
inline constexpr bool kIsDebugBuild = false;
#endif

// Stops a debug build unless `holds`. In any other build it compiles to nothing, unless it is `always` checked.
constexpr void precondition(bool holds, const char* rule, bool always = false) {
  if ((!kIsDebugBuild && !always) || holds) return;
  std::fprintf(stderr, "error: precondition failed: %s\n", rule);
  std::abort();
}

}  // namespace ahc
