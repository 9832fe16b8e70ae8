#include "snapshot/file_collector.hpp"

#include <algorithm>
#include <utility>

#include "support/format.hpp"
#include "support/installation.hpp"
#include "support/terminal.hpp"

namespace ahc {
namespace {

// The size from which the entries no longer fit, if the smallest come first. It is at most `usual`.
std::uintmax_t size_limit(std::vector<Entry>& entries, std::uintmax_t usual, int most_mebibytes, const char* kind) {
  std::ranges::sort(entries, {}, [](const Entry& entry) { return std::tie(entry.size, entry.path); });
  for (std::uintmax_t bytes = 0; const Entry& entry : entries) {
    if ((bytes += entry.size) <= most_mebibytes * kMebibyte) continue;
    warn(fmt::format(
        "the workspace has over {} MiB of {}, so {} and larger files are not saved with the run. If the solver "
        "needs one, list it under `freeze` in ahc.toml",
        most_mebibytes, kind, entry.path));
    return entry.size;
  }
  return usual;
}

}  // namespace

fs::path FileCollector::add_links_to(const fs::path& path) {
  fs::path reached = workspace_;
  for (std::error_code no_link; const fs::path& part : path) {
    reached = part == ".." ? reached.parent_path() : part == "." || part.empty() ? reached : reached / part;
    if (!fs::is_symlink(reached, no_link)) continue;
    const fs::path link = std::exchange(reached, fs::weakly_canonical(reached, no_link));
    if (added_.emplace(false, link).second && !no_link)
      files_.push_back(
          {FileRole::kLink, link.lexically_relative(workspace_), kPlainMode, reached.lexically_relative(workspace_)});
  }
  return reached;
}

// A relative name stays one, so that the workspace may move.
std::string FileCollector::add(FileRole role, const fs::path& path, std::optional<std::string> content) {
  static const fs::path kLibrary = fs::canonical(shared_folder() / "solver");
  const bool is_library = role == FileRole::kLibrary;
  const fs::path real = is_library ? fs::weakly_canonical(path) : add_links_to(path);
  const std::string kept =
      path.is_relative() || is_library ? real.lexically_relative(is_library ? kLibrary : workspace_) : real;
  if (!added_.emplace(is_library, real).second || (!content && !(content = content_if_readable(real)))) return kept;
  std::error_code gone;
  const fs::perms mode = fs::status(real, gone).permissions() & fs::perms::all;
  return files_.emplace_back(StoredFile{role, kept, gone || is_library ? kPlainMode : mode, std::move(*content)}).path;
}

void FileCollector::add_named(FileRole role, const std::vector<fs::path>& paths) {
  for (std::uintmax_t bytes = 0; const fs::path& path : paths) {
    if (!fs::exists(workspace_ / path))
      throw InputError({path.native()}, "ahc.toml lists this under `freeze`, but it does not exist");
    for (const fs::path& file : files_below(workspace_, path)) {
      if ((bytes += fs::file_size(workspace_ / file)) > kLargestSavedFile)
        throw InputError({file.native()},
                         fmt::format("the solver's files are over the limit of {} MiB", kLargestSavedFile / kMebibyte));
      add(role, file, read_file(workspace_ / file, kLargestSavedFile).content);
    }
  }
}

std::uintmax_t FileCollector::add_workspace(const std::vector<Entry>& entries, const Runtime& runtime,
                                            bool adds_programs) {
  constexpr std::uintmax_t kDataLimit = kMebibyte + 1;
  std::vector<Entry> code;
  std::vector<Entry> data;
  for (const Entry& entry : entries) {
    if (entry.type == Entry::Type::kLink && entry.is_saved_below(kDataLimit)) add_links_to(entry.path);
    if (entry.type != Entry::Type::kFile) continue;
    if (entry.kind == FileKind::kData && entry.is_saved_below(kDataLimit)) data.push_back(entry);
    if (entry.kind == FileKind::kSource && !entry.is_private) code.push_back(entry);
    if (entry.kind == FileKind::kCompiled && (adds_programs || runtime.may_load(entry.path))) code.push_back(entry);
  }
  for (const std::uintmax_t limit = size_limit(code, kLargestSavedFile, 64, "code"); const Entry& entry : code) {
    const bool is_module = runtime.may_load(entry.path) && fs::path(entry.path).replace_extension() != "submission";
    const FileRole other = entry.kind == FileKind::kCompiled ? FileRole::kNearby : FileRole::kSource;
    if (entry.size < limit) add(is_module ? FileRole::kModule : other, entry.path);
  }
  const std::uintmax_t limit = size_limit(data, kDataLimit, 8, "small data files");
  for (const Entry& entry : data) {
    if (entry.size < limit) add(FileRole::kSource, entry.path);
  }
  return limit;
}

}  // namespace ahc
