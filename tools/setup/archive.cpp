// Unpacks the zip file in which a contest's tools come.
#include <archive.h>
#include <archive_entry.h>
#include <fcntl.h>

#include <array>
#include <clocale>
#include <memory>

#include "core/internal/utf8.hpp"
#include "setup/official_tools.hpp"
#include "support/descriptor.hpp"
#include "support/format.hpp"

namespace ahc {
namespace {

constexpr std::size_t kMostUnpackedBytes = 1024 * kMebibyte;
constexpr std::size_t kMostUnpackedFiles = 100'000;

// libarchive converts names to the locale's encoding, and in the "C" locale loses any that is not ASCII.
class Utf8Locale {
 public:
  Utf8Locale() : before_(std::setlocale(LC_CTYPE, nullptr)) { std::setlocale(LC_CTYPE, kName); }
  ~Utf8Locale() { std::setlocale(LC_CTYPE, before_.c_str()); }
  Utf8Locale(const Utf8Locale&) = delete;
  Utf8Locale& operator=(const Utf8Locale&) = delete;

 private:
#ifdef __APPLE__
  static constexpr const char* kName = "UTF-8";
#else
  static constexpr const char* kName = "C.UTF-8";
#endif
  std::string before_;
};

fs::path path_of_entry(archive_entry* entry, const Place& zip) {
  const char* const name = archive_entry_pathname(entry);
  fs::path path = fs::path(name != nullptr ? name : "").lexically_normal();
  if (!path.empty() && path.is_relative() && *path.begin() != "..") return path;
  throw InputError(zip, "the entry " + quote(path.native()) + " would be unpacked outside the tools' folder");
}

}  // namespace

void unpack_zip(const fs::path& zip, const fs::path& folder) {
  const Utf8Locale locale;
  const Place place{zip.native()};
  const std::unique_ptr<archive, decltype(&archive_read_free)> reader(archive_read_new(), archive_read_free);
  const auto checked = [&](la_ssize_t result) {
    if (result >= 0) return static_cast<std::size_t>(result);
    const char* const cause = archive_error_string(reader.get());
    throw InputError(place, fmt::format("this is not a complete zip file ({}). Download it again",
                                        cause != nullptr ? cause : "unreadable"));
  };
  std::array<char, 1 << 16> block;
  archive_read_support_format_zip(reader.get());
  checked(archive_read_open_filename(reader.get(), zip.c_str(), block.size()));
  std::size_t files = 0;
  std::size_t bytes = 0;
  for (archive_entry* entry = nullptr; checked(archive_read_next_header(reader.get(), &entry)) != ARCHIVE_EOF;) {
    if (++files > kMostUnpackedFiles)
      throw InputError(place, fmt::format("it contains more than {} files", kMostUnpackedFiles));
    const fs::path path = path_of_entry(entry, place);
    if (archive_entry_filetype(entry) != AE_IFREG || *path.begin() == "__MACOSX") continue;
    fs::create_directories((folder / path).parent_path());
    const Descriptor file = Descriptor::open(folder / path, O_WRONLY | O_CREAT | O_TRUNC);
    while (const std::size_t count = checked(archive_read_data(reader.get(), block.data(), block.size()))) {
      bytes += count;
      if (bytes > kMostUnpackedBytes)
        throw InputError(place, fmt::format("it unpacks to more than {} MiB", kMostUnpackedBytes / kMebibyte));
      if (!write_all(file.number(), {block.data(), count}))
        throw_system_error("cannot write " + (folder / path).native());
    }
    if (archive_entry_perm(entry) & S_IXUSR)
      fs::permissions(folder / path, fs::perms::owner_exec, fs::perm_options::add);
  }
}

}  // namespace ahc
