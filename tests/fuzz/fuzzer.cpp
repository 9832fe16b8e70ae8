// libFuzzer's way in. The variable HARNESS names the property to fuzz; scripts/fuzz sets it.
#include <cstddef>
#include <cstdlib>

#include "fuzz/harnesses.hpp"
#include "support/spelling.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  static const char* const kName = std::getenv("HARNESS");
  static const auto& kHarness = ahc::find_named("HARNESS", ahc::fuzz::kHarnesses, kName != nullptr ? kName : "");
  kHarness.check({bytes, size});
  return 0;
}
