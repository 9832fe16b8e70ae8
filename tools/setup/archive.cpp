#include "setup/archive.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fcntl.h>

#include <array>
#include <clocale>
#include <memory>
#include <string>

#include "core/utf8.hpp"
#include "support/descriptor.hpp"
#include "support/files.hpp"
#include "support/format.hpp"

namespace ahc {
namespace {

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

class ZipReader {
 public:
  explicit ZipReader(const fs::path& zip) : name_(zip) {
    constexpr std::size_t kBlockBytes = 1 << 16;
    archive_read_support_format_zip(archive_.get());
    check(archive_read_open_filename(archive_.get(), zip.c_str(), kBlockBytes));
  }

  // Null after the last.
  archive_entry* next() {
    archive_entry* entry = nullptr;
    if (check(archive_read_next_header(archive_.get(), &entry)) == ARCHIVE_EOF) return nullptr;
    if (++files_ > kMostUnpackedFiles) fail(fmt::format("it contains more than {} files", kMostUnpackedFiles));
    return entry;
  }

  void save_entry(const fs::path& path) {
    fs::create_directories(path.parent_path());
    const Descriptor file = Descriptor::open(path, O_WRONLY | O_CREAT | O_TRUNC);
    std::array<char, 1 << 16> block;
    while (const auto count = check(archive_read_data(archive_.get(), block.data(), block.size()))) {
      bytes_ += count;
      if (bytes_ > kMostUnpackedBytes)
        fail(fmt::format("it unpacks to more than {} MiB", kMostUnpackedBytes / kMebibyte));
      if (!write_all(file.number(), {block.data(), count})) throw_system_error("cannot write " + path.native());
    }
  }

  [[noreturn]] void fail(const std::string& cause) const { throw InputError({name_}, cause); }

 private:
  std::size_t check(la_ssize_t result) const {
    if (result >= 0) return static_cast<std::size_t>(result);
    const char* const cause = archive_error_string(archive_.get());
    fail(fmt::format("this is not a complete zip file ({}). Download it again",
                     cause != nullptr ? cause : "unreadable"));
  }

  std::string name_;
  std::unique_ptr<archive, decltype(&archive_read_free)> archive_{archive_read_new(), archive_read_free};
  std::size_t files_ = 0;
  std::size_t bytes_ = 0;
};

}  // namespace

void unpack_zip(const fs::path& zip, const fs::path& folder) {
  const Utf8Locale locale;
  ZipReader reader(zip);
  while (archive_entry* const entry = reader.next()) {
    const char* const name = archive_entry_pathname(entry);
    const fs::path path = fs::path(name != nullptr ? name : "").lexically_normal();
    if (path.empty() || path.is_absolute() || *path.begin() == "..") {
      reader.fail("the entry " + quote(path.native()) + " would be unpacked outside the tools' folder");
    }
    if (archive_entry_filetype(entry) != AE_IFREG || *path.begin() == "__MACOSX") continue;
    reader.save_entry(folder / path);
    if (archive_entry_perm(entry) & S_IXUSR)
      fs::permissions(folder / path, fs::perms::owner_exec, fs::perm_options::add);
  }
}

}  // namespace ahc
