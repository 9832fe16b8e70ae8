#include "support/hash.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

#include <boost/endian/conversion.hpp>
#include <chrono>
#include <cstdint>

#include "support/descriptor.hpp"
#include "support/format.hpp"

namespace ahc {
namespace {

std::chrono::nanoseconds change_time_in(const struct stat& status) {
#ifdef __APPLE__
  const timespec time = status.st_ctimespec;
#else
  const timespec time = status.st_ctim;
#endif
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

}  // namespace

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

std::string stamp_of(const fs::path& file) {
  std::error_code missing;
  const auto time = fs::last_write_time(file, missing).time_since_epoch().count();
  return missing ? "" : fmt::format("{} {}", fs::file_size(file, missing), static_cast<std::int64_t>(time));
}

fs::file_time_type time_of_change(const fs::path& file) {
  struct stat status{};
  stat(file.c_str(), &status);
  return std::chrono::file_clock::from_sys(std::chrono::sys_time<std::chrono::nanoseconds>(change_time_in(status)));
}

std::string change_stamp_of(const std::string& file) {
  struct stat status{};
  if (lstat(file.c_str(), &status) != 0) return "";
  return fmt::format("{} {} {}", status.st_ino, status.st_size, change_time_in(status).count());
}

// PEP 552: a cache begins with four words. The last two are the source's time and size.
void forget_stale_bytecode(const fs::path& source) {
  constexpr std::size_t kTimeAt = 8;
  constexpr std::size_t kSizeAt = 12;
  constexpr std::size_t kHeaderBytes = 16;
  const fs::path folder = source.parent_path() / "__pycache__";
  for (const FolderEntry& entry : list_folder(folder)) {
    const fs::path cache = folder / entry.name;
    if (!entry.name.starts_with(source.stem().native() + '.') || time_of_change(source) < time_of_change(cache))
      continue;
    const std::string bytes = content_if_readable(cache).value_or("");
    const auto word_at = [&](std::size_t offset) {
      return boost::endian::load_little_u32(reinterpret_cast<const unsigned char*>(bytes.data()) + offset);
    };
    struct stat facts{};
    std::error_code gone;
    if (bytes.size() >= kHeaderBytes && stat(source.c_str(), &facts) == 0 &&
        word_at(kTimeAt) == static_cast<std::uint32_t>(facts.st_mtime) &&
        std::cmp_equal(word_at(kSizeAt), facts.st_size))
      fs::remove(cache, gone);
  }
}

}  // namespace ahc
