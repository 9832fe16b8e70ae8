#include "support/hash.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>
#include <xxhash.h>

#include "support/descriptor.hpp"
#include "support/format.hpp"

namespace ahc {

std::string content_hash(std::string_view content) {
  const XXH128_hash_t hash = XXH3_128bits(content.data(), content.size());
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

std::string hash_of_file(const std::string& path) {
  const Descriptor file = Descriptor::try_open(path, O_RDONLY);
  const auto size = static_cast<std::size_t>(lseek(file.number(), 0, SEEK_END));
  void* const bytes = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file.number(), 0);
  if (bytes == MAP_FAILED) return "";
  std::string hash = content_hash({static_cast<const char*>(bytes), size});
  munmap(bytes, size);
  return hash;
}

}  // namespace ahc
