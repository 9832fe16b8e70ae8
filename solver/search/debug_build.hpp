// Whether the searches make their slow checks, and give advice.
#pragma once

namespace ahc::search {

// The judge leaves NDEBUG undefined, so that alone does not make a debug build.
#if defined(AHC_DEBUG) || defined(_GLIBCXX_DEBUG) || (!defined(NDEBUG) && !defined(__OPTIMIZE__))
inline constexpr bool kIsDebugBuild = true;
#else
inline constexpr bool kIsDebugBuild = false;
#endif

}  // namespace ahc::search
