#include "snapshot/file_collector.hpp"

#include <utility>

#include "support/format.hpp"
#include "support/installation.hpp"
#include "support/terminal.hpp"

namespace ahc {
namespace {

// A series of files, which have digits in their names, comes last. It then cannot push out a larger file.
std::vector<Entry> within_limit(std::vector<Entry> entries, int most_mebibytes, const char* kind) {
  std::ranges::sort(entries, {}, [](const Entry& entry) {
    return std::tuple(entry.name().find_first_of("0123456789") != std::string::npos, entry.size, entry.path);
  });
  std::vector<std::string> dropped;
  for (std::uintmax_t bytes = 0; const Entry& entry : entries) {
    bytes += entry.size;
    if (bytes > most_mebibytes * kMebibyte) dropped.push_back(entry.path);
  }
  entries.resize(entries.size() - dropped.size());
  if (dropped.empty()) return entries;
  warn(
      fmt::format("the workspace has over {} MiB of {}, so these are not saved with the run: {}. If the solver needs "
                  "one, list it under `freeze` in ahc.toml",
                  most_mebibytes, kind, short_list_of(dropped)));
  return entries;
}

}  // namespace

fs::path FileCollector::add_links_to(const fs::path& path) {
  fs::path reached = workspace_;
  for (std::error_code no_link; const fs::path& part : path) {
    if (!part.empty() && part != ".") reached = part == ".." ? reached.parent_path() : reached / part;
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
  std::string kept =
      path.is_relative() || is_library ? real.lexically_relative(is_library ? kLibrary : workspace_) : real;
  if (!added_.emplace(is_library, real).second) return kept;
  if (!content) content = content_if_readable(real);
  std::error_code gone;
  const fs::perms mode = fs::status(real, gone).permissions() & fs::perms::all;
  if (content) files_.push_back({role, kept, gone || is_library ? kPlainMode : mode, std::move(*content)});
  return kept;
}

void FileCollector::add_named(FileRole role, const std::vector<fs::path>& paths) {
  for (std::uintmax_t bytes = 0; const fs::path& path : paths) {
    if (!fs::exists(workspace_ / path))
      throw InputError({path.native()}, "ahc.toml lists this under `freeze`, but it does not exist");
    for (const fs::path& file : files_below(workspace_, path)) {
      bytes += fs::file_size(workspace_ / file);
      if (bytes > kLargestSavedFile)
        throw InputError({file.native()},
                         fmt::format("the solver's files are over the limit of {} MiB", kLargestSavedFile / kMebibyte));
      add(role, file, read_file(workspace_ / file, kLargestSavedFile).content);
    }
  }
}

void FileCollector::add_workspace(const std::vector<Entry>& entries, const Runtime& runtime, bool adds_programs) {
  const auto is_wanted = [&](const Entry& entry) {
    if (entry.kind == FileKind::kCompiled) return adds_programs || runtime.may_load(entry.path);
    return !entry.is_private && (is_code(entry.kind) || (entry.is_listed() && entry.size <= kMebibyte));
  };
  std::vector<Entry> code;
  std::vector<Entry> data;
  for (const Entry& entry : entries) {
    if (entry.type == Entry::Type::kLink && is_wanted(entry)) add_links_to(entry.path);
    if (entry.type == Entry::Type::kFile && is_wanted(entry)) (is_code(entry.kind) ? code : data).push_back(entry);
  }
  for (const Entry& entry : within_limit(std::move(code), 64, "code")) {
    const FileRole other = entry.kind == FileKind::kCompiled ? FileRole::kNearby : FileRole::kSource;
    // A host gets the modules. A file that is code only because some script sources it may hold that script's secrets.
    const bool is_module = runtime.may_load(entry.path) && is_code(kind_of(workspace_ / entry.path));
    add(is_module && !is_bundle(entry.path) ? FileRole::kModule : other, entry.path);
  }
  for (const Entry& entry : within_limit(std::move(data), 8, "small data files")) add(FileRole::kSource, entry.path);
}

std::set<std::string> FileCollector::left_out_of(const std::vector<Entry>& entries) const {
  std::set<std::string> left_out;
  for (const Entry& entry : entries) {
    if (!entry.is_listed() || added_.contains({false, (workspace_ / entry.path).lexically_normal()})) continue;
    left_out.insert(entry.key());
    if (entry.kind == FileKind::kSource && entry.type == Entry::Type::kFile) left_out.insert(entry.key_of_path());
  }
  return left_out;
}

}  // namespace ahc
