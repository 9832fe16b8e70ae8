#include "support/files.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <system_error>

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

void write_file(const fs::path& path, std::string_view content) {
  std::error_code reported_by_open;
  fs::create_directories(path.parent_path(), reported_by_open);
  std::ofstream file(path, std::ios::binary);
  file << content;
  file.close();
  if (!file) fail_on_file(path, "be written");
}

bool is_inside(const fs::path& path, const fs::path& folder) {
  return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

bool is_same_file(const fs::path& first, const fs::path& second) {
  std::error_code missing;
  return fs::equivalent(first, second, missing);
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
