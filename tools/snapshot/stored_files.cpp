#include "snapshot/stored_files.hpp"

#include <chrono>
#include <deque>

#include "snapshot/file_kinds.hpp"

namespace ahc {

std::optional<std::string> content_if_readable(const fs::path& file, std::size_t limit) {
  std::error_code not_a_file;
  if (fs::file_size(file, not_a_file) > limit) return std::nullopt;
  try {
    return read_file(file, limit).content;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

fs::path follow_links(const fs::path& path, const std::function<fs::path(const fs::path&)>& target_of) {
  constexpr int kMostLinks = 40;  // as Linux; a loop of links ends here
  std::deque<fs::path> parts(path.begin(), path.end());
  fs::path reached;
  for (int links = 0; !parts.empty();) {
    const fs::path part = parts.front();
    parts.pop_front();
    if (part.empty() || part == ".") continue;
    reached = part == ".." ? reached.parent_path() : reached / part;
    const fs::path target = links < kMostLinks ? target_of(reached) : fs::path();
    parts.insert(parts.begin(), target.begin(), target.end());
    links += !target.empty();
  }
  return reached;
}

const fs::path& FileCollector::real_path(const fs::path& path) const {
  const auto [known, is_new] = real_paths_.try_emplace(path.native());
  std::error_code unreadable;
  if (is_new) known->second = fs::weakly_canonical(workspace_ / path, unreadable);
  return known->second;
}

// A relative name stays one, so that the workspace may move.
fs::path FileCollector::stored_path(const fs::path& path) {
  const auto as_stored = [&](const fs::path& file) {
    return path.is_relative() ? file.lexically_relative(workspace_) : file;
  };
  if (real_path(path).native() == (workspace_ / path).native()) return path;
  return as_stored(follow_links(workspace_ / path, [&](const fs::path& link) {
    std::error_code no_link;
    if (!fs::is_symlink(link, no_link)) return fs::path();
    fs::path target = link.parent_path() / fs::read_symlink(link, no_link);
    if (added_.emplace(FileRole::kLink, link).second) {
      files_.push_back({FileRole::kLink, as_stored(link), false, as_stored(target.lexically_normal())});
    }
    return target;
  }));
}

std::pair<FileRole, std::string> FileCollector::key_of(FileRole role, const fs::path& path) const {
  return {role == FileRole::kSource ? role : FileRole::kFrozen, real_path(path)};
}

void FileCollector::pin(const fs::path& path, const std::string& content) { contents_[real_path(path)] = content; }

const std::string* FileCollector::content_of(const fs::path& path, std::size_t limit) {
  const fs::path& real = real_path(path);
  if (const auto found = contents_.find(real); found != contents_.end()) return &found->second;
  std::optional<std::string> content = content_if_readable(real, limit);
  return content ? &(contents_[real] = std::move(*content)) : nullptr;
}

bool FileCollector::add(FileRole role, const fs::path& path) {
  const std::string* const content = content_of(path);
  if (content == nullptr) return false;
  const fs::path stored = stored_path(path);
  if (!added_.insert(key_of(role, path)).second) return false;
  files_.push_back({role, stored, is_executable(workspace_ / stored), *content});
  if (role != FileRole::kSource) runnable_bytes_ += content->size();
  return true;
}

void FileCollector::add_library_file(const fs::path& library, const fs::path& path) {
  const std::string* const content = content_of(library / path);
  if (content != nullptr && added_.emplace(FileRole::kLibrary, path).second) {
    files_.push_back({FileRole::kLibrary, path, false, *content});
  }
}

fs::file_time_type long_ago() {
  using namespace std::chrono;
  return file_clock::from_sys(sys_seconds(sys_days(year(2001) / January / 1)));
}

void write_stored_file(const StoredFile& file, const fs::path& to) {
  write_file(to, file.content);
  if (file.is_executable) fs::permissions(to, fs::perms::owner_exec, fs::perm_options::add);
}

fs::path FileTree::place_of(const fs::path& path) const {
  return folder / (workspace / path).lexically_normal().relative_path();
}

// A link is relative, so that the tree can be copied to a host. Callers write links last, and so never write through
// one.
void FileTree::write(const StoredFile& file) const {
  const fs::path place = place_of(file.path);
  if (file.role != FileRole::kLink) return write_stored_file(file, place);
  std::error_code taken;
  fs::create_directories(place.parent_path(), taken);
  fs::create_symlink(place_of(file.content).lexically_relative(place.parent_path()), place, taken);
}

}  // namespace ahc
