#include "support/files.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <system_error>

#include "support/descriptor.hpp"

namespace ahc {
namespace {

[[noreturn]] void fail_on_file(const fs::path& path, std::string_view action) {
  throw InputError({path.native()}, concat({"cannot ", action, ": ", std::generic_category().message(errno)}));
}

}  // namespace

Text read_file(const fs::path& path, std::size_t limit) {
  std::ifstream file(path, std::ios::binary);
  if (!file) fail_on_file(path, "be read");
  if (fs::is_directory(path)) throw InputError({path.native()}, "expected a file, but this is a folder");
  return read_text(file, path, limit);
}

// Over the old bytes, and cut afterwards: ext4 starts a write to disk when a file that was emptied is closed.
void write_file(const fs::path& path, std::string_view content) {
  std::error_code reported_by_open;
  fs::create_directories(path.parent_path(), reported_by_open);
  const Descriptor file = Descriptor::try_open(path, O_WRONLY | O_CREAT);
  if (!file.is_open() || !write_all(file.number(), content) || !file.cut_at(content.size()))
    fail_on_file(path, "be written");
}

void empty_folder(const fs::path& folder, std::initializer_list<std::string_view> kept) {
  for (const fs::path& entry : fs::directory_iterator(folder)) {
    if (std::ranges::count(kept, entry.filename().native()) == 0) fs::remove_all(entry);
  }
}

bool is_executable(const fs::path& file) { return access(file.c_str(), X_OK) == 0 && fs::is_regular_file(file); }

bool is_inside(const fs::path& path, const fs::path& folder) {
  return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

bool is_same_file(const fs::path& first, const fs::path& second) {
  std::error_code missing;
  return fs::equivalent(first, second, missing);
}

ino_t inode_of(const fs::path& file) {
  struct stat facts{};
  return stat(file.c_str(), &facts) == 0 ? facts.st_ino : 0;
}

bool is_system_file(const fs::path& file, const fs::path& workspace) {
  constexpr std::array kSystemFolders{"/usr",  "/bin", "/sbin", "/lib",  "/lib64",  "/etc",         "/dev",
                                      "/proc", "/sys", "/nix",  "/snap", "/System", "/opt/homebrew"};
  const fs::path real = fs::canonical(file);
  const auto holds_it = [&](const char* folder) { return is_inside(real, folder) && !is_inside(workspace, folder); };
  return std::any_of(kSystemFolders.begin(), kSystemFolders.end(), holds_it);
}

ScratchFolder::ScratchFolder(const fs::path& parent) {
  fs::create_directories(parent);
  std::string name = fs::absolute(parent) / "ahc-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) fail_on_file(parent, "hold a scratch folder");
  path_ = name;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace ahc
