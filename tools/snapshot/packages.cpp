#include "snapshot/packages.hpp"

namespace ahc {
namespace {

std::set<fs::path> package_folders(const fs::path& workspace, const std::vector<Entry>& entries) {
  std::vector<fs::path> environments;
  for (const Entry& entry : entries) {
    if (entry.type == Entry::Type::kWhole && !entry.path.starts_with("../"))
      environments.push_back(workspace / entry.path);
  }
  for (std::error_code unreadable; const auto& [name, is_regular] : list_folder(workspace.parent_path())) {
    if (!is_regular && fs::exists(workspace.parent_path() / name / "pyvenv.cfg", unreadable))
      environments.push_back(workspace.parent_path() / name);
  }
  if (const char* const active = std::getenv("VIRTUAL_ENV")) environments.emplace_back(active);
  std::set<fs::path> folders;
  for (const fs::path& environment : environments) {
    if (!is_environment(environment)) continue;
    if (environment.filename() == "node_modules" || environment.filename() == "site-packages")
      folders.insert(environment);
    for (const FolderEntry& python : list_folder(environment / "lib")) {
      if (python.name.starts_with("py") && !fs::is_symlink(environment / "lib" / python.name))
        folders.insert(environment / "lib" / python.name / "site-packages");
    }
  }
  return folders;
}

// By content, so that installing the same version again is no change. A huge library is known by its size.
// Empty if it has no code. Links are not followed: what they lead to is saved, or is another package.
std::string hash_of_code(const std::string& path, const FolderEntry& entry) {
  constexpr std::uintmax_t kLargestRead = 16 * kMebibyte;
  std::error_code unreadable;
  if (entry.is_known_as_regular || fs::is_regular_file(fs::symlink_status(path, unreadable))) {
    const FileKind kind = kind_by_name(entry.name);
    if (!is_code(kind)) return "";
    const std::uintmax_t size = kind == FileKind::kCompiled ? fs::file_size(path, unreadable) : 0;
    return entry.name + (size > kLargestRead ? std::to_string(size) : hash_of_file(path));
  }
  if (entry.name == "__pycache__" || fs::is_symlink(path, unreadable)) return "";
  std::vector<FolderEntry> parts = list_folder(path);
  std::ranges::sort(parts, {}, &FolderEntry::name);
  std::string hashes;
  for (const FolderEntry& part : parts) hashes += hash_of_code(path + '/' + part.name, part);
  return hashes.empty() ? "" : entry.name + content_hash(hashes);
}

}  // namespace

std::vector<Entry> installed_packages(const fs::path& workspace, const Recipe& recipe,
                                      const std::vector<Entry>& entries) {
  std::vector<Entry> packages;
  if (!recipe.built_program.empty()) return packages;
  for (const fs::path& folder : package_folders(workspace, entries)) {
    for (const FolderEntry& entry : list_folder(folder)) {
      const fs::path path = folder / entry.name;
      Entry package{path.lexically_relative(workspace), Entry::Type::kWhole, true, FileKind::kSource, 0,
                    hash_of_code(path, entry)};
      if (!package.stamp.empty()) packages.push_back(std::move(package));
    }
  }
  return packages;
}

}  // namespace ahc
