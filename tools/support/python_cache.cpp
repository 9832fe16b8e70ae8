#include "support/python_cache.hpp"

#include <sys/stat.h>

#include <boost/endian/conversion.hpp>
#include <cstdint>

#include "support/file_stamps.hpp"

namespace ahc {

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
        word_at(kTimeAt) == static_cast<std::uint32_t>(facts.st_mtime) && word_at(kSizeAt) == facts.st_size)
      fs::remove(cache, gone);
  }
}

}  // namespace ahc
