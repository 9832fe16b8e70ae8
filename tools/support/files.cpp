#include "support/files.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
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

std::optional<std::string> content_if_readable(const fs::path& file, std::size_t limit) {
  std::error_code not_a_file;
  if (fs::file_size(file, not_a_file) > limit) return std::nullopt;
  try {
    return read_file(file, limit).content;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

// Over the old bytes, and cut afterwards: ext4 starts a write to disk when a file that was emptied is closed.
void write_file(const fs::path& path, std::string_view content) {
  std::error_code reported_by_open;
  fs::create_directories(path.parent_path(), reported_by_open);
  const Descriptor file = Descriptor::try_open(path, O_WRONLY | O_CREAT);
  if (!file.is_open() || !write_all(file.number(), content) || !file.cut_at(content.size()))
    fail_on_file(path, "be written");
}

bool is_behind_private_folder(const fs::path& file, const fs::path& base) {
  if (is_inside(base, file)) return false;
  struct stat facts{};
  const bool is_closed = stat(file.c_str(), &facts) == 0 && (facts.st_mode & (S_IRGRP | S_IROTH)) == 0;
  return is_closed || file.filename().native().starts_with('.') || is_behind_private_folder(file.parent_path(), base);
}

void keep_from_others(const fs::path& path) {
  struct stat facts{};
  if (stat(path.c_str(), &facts) == 0 && (facts.st_mode & (S_IRWXG | S_IRWXO)) != 0)
    chmod(path.c_str(), facts.st_mode & S_IRWXU);
}

std::vector<fs::path> files_below(const fs::path& base, const fs::path& path) {
  if (!fs::is_directory(base / path)) return {path};
  std::vector<fs::path> files;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(base / path)) {
    const fs::path below = entry.path().lexically_relative(base / path);
    const auto is_left_out = [](const fs::path& part) { return part == "__pycache__" || part == ".git"; };
    if (entry.is_regular_file() && std::ranges::none_of(below, is_left_out))
      files.push_back((path / below).lexically_normal());
  }
  return files;
}

std::vector<FolderEntry> list_folder(const fs::path& folder) {
  std::vector<FolderEntry> entries;
  DIR* const stream = opendir(folder.c_str());
  if (stream == nullptr) return entries;
  while (const dirent* const entry = readdir(stream)) {
    const std::string_view name = entry->d_name;
    if (name != "." && name != "..") entries.push_back({std::string(name), entry->d_type == DT_REG});
  }
  closedir(stream);
  return entries;
}

fs::path nearest_folder_with(const fs::path& name, const fs::path& folder) {
  if (std::error_code unreadable; fs::exists(folder / name, unreadable)) return folder;
  return folder.has_relative_path() ? nearest_folder_with(name, folder.parent_path()) : "";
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

bool is_environment(const fs::path& folder) {
  std::error_code unreadable;
  return folder.filename() == "node_modules" || folder.filename() == "site-packages" ||
         fs::exists(folder / "pyvenv.cfg", unreadable) || fs::exists(folder / "conda-meta", unreadable);
}

bool is_in_environment(const fs::path& file, const fs::path& workspace) {
  const fs::path folder = (workspace / file).lexically_normal().parent_path();
  return !is_inside(workspace, folder) && (is_environment(folder) || is_in_environment(folder, workspace));
}

bool is_toolchain_file(const fs::path& file, const fs::path& workspace) {
  constexpr std::array kParts{"/include/c++/", "/lib/gcc/", "/lib/clang/", "/sysroot/usr/", ".sdk/usr/"};
  const auto is_in_path = [&](const char* part) { return file.native().find(part) != std::string::npos; };
  return std::ranges::any_of(kParts, is_in_path) || is_system_file(file, workspace);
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
