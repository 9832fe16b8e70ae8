#include "support/hash.hpp"

#include <xxhash.h>

#include "support/format.hpp"

namespace ahc {

std::string content_hash(std::string_view content) {
  const XXH128_hash_t hash = XXH3_128bits(content.data(), content.size());
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

}  // namespace ahc
