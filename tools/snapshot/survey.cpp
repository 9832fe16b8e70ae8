#include "snapshot/survey.hpp"

#include <fnmatch.h>
#include <re2/re2.h>
#include <sys/stat.h>

#include <algorithm>
#include <set>

#include "support/git_rules.hpp"

namespace ahc {
namespace {

bool has_only_cases(const std::vector<FolderEntry>& files) {
  const auto is_case = [](const std::string& name) {
    return is_numbered(name) && name.ends_with(".txt") && name.find_first_not_of("0123456789") == name.size() - 4;
  };
  const auto cases = std::ranges::count_if(files, is_case, &FolderEntry::name);
  return cases > 0 && cases + std::ranges::count(files, ".gitignore", &FolderEntry::name) == std::ssize(files);
}

bool is_left_out(const std::string& name, const std::string& folder, bool is_in_cache) {
  static const std::set<std::string> kInResults{"work", "copies", "replaced", "studies", ".gitignore"};
  static const std::set<std::string> kInCache{"deps", "build", "incremental", ".fingerprint"};
  const bool is_in_results = folder == "results" || folder.ends_with("/results");
  return name == ".git" || name == "__pycache__" || name == "CMakeFiles" || (is_in_cache && kInCache.contains(name)) ||
         (is_in_results && (kInResults.contains(name) || name.starts_with("ahc.db")));
}

bool may_hold_code(const fs::path& path) {
  std::error_code unreadable;
  if (!fs::is_directory(path, unreadable)) return is_code(kind_of(path));
  const auto holds_code = [&](const FolderEntry& entry) {
    return !has_data_ending(entry.name) && may_hold_code(path / entry.name);
  };
  return fs::is_symlink(path) || std::ranges::any_of(list_folder(path), holds_code);
}

// A word of a script, with * for whatever the shell computes.
std::string name_pattern_of(std::string word) {
  static const RE2 kComputed(R"re(\$\{[^}]*\}|\$\w+|[$`].*)re", RE2::Latin1);
  RE2::GlobalReplace(&word, kComputed, "*");
  std::erase_if(word, [](char letter) { return letter == '"' || letter == '\''; });
  return word;
}

// A name that is all computed could be any file. Of those, only a private one can bring today's code to an old run.
bool may_be_named_by(const std::string& pattern, const Entry& entry) {
  if (pattern.find_first_not_of('*') != std::string::npos)
    return fnmatch(pattern.c_str(), std::string(entry.name()).c_str(), 0) == 0;
  return !pattern.empty() && entry.is_private && entry.is_listed() && entry.size <= kMebibyte &&
         !has_data_ending(entry.name());
}

struct Surveyor {
  const fs::path& workspace;
  const std::function<bool(const std::string&)>& is_known;
  std::vector<Entry> entries{};
  std::set<std::string> ignored{};
  std::vector<fs::path> roots{fs::canonical(workspace)};

  void ask_git(const fs::path& folder, const std::string& path, const std::string& prefix) {
    if (is_known) return;
    for (const std::string& name : ignored_by_git(folder)) ignored.insert(name == "." ? path : prefix + name);
  }

  // Of a cache, such as Cargo's target/, only the code is listed.
  void add_folder(const std::string& path, bool is_private, bool is_in_cache) {
    const fs::path folder = (workspace / path).lexically_normal();
    const bool is_top = path == ".";
    const std::string prefix = is_top ? "" : path + '/';
    const std::string stamp = change_stamp_of(folder);
    const std::vector<FolderEntry> files = list_folder(folder);
    const auto has = [&](const char* name) {
      return !is_top && std::ranges::count(files, name, &FolderEntry::name) > 0;
    };
    if (!is_top && (is_environment(folder) || has_only_cases(files) || (has(".git") && is_linked_worktree(folder))))
      return entries.push_back({path, Entry::Type::kWhole, true});
    if (is_top || folder == roots.back() || has(".git")) ask_git(folder, path, prefix);
    const bool is_target = folder.filename() == "target";
    is_in_cache |= has("CACHEDIR.TAG") || (is_target && (has("release") || has("debug")));
    is_private |= is_in_cache || is_target || ignored.contains(path) || has("CMakeCache.txt");
    if (!is_in_cache) entries.push_back({path, Entry::Type::kFolder, is_private, FileKind::kData, 0, stamp});
    for (const auto& [name, is_regular] : files) {
      const bool is_plain_data = is_regular && is_numbered(name) && has_data_ending(name);
      if (is_plain_data && !is_in_cache) entries.push_back({prefix + name, Entry::Type::kFile, is_private});
      if (!is_plain_data && !is_left_out(name, path, is_in_cache))
        add({prefix + name, Entry::Type::kFile, is_private}, is_in_cache);
    }
  }

  void add(Entry entry, bool is_in_cache) {
    const std::string place = workspace.native() + '/' + entry.path;
    struct stat facts{};
    if (lstat(place.c_str(), &facts) != 0 || (is_known && is_known(entry.path))) return;
    entry.is_private |=
        entry.name().starts_with('.') || ignored.contains(entry.path) || (facts.st_mode & (S_IRGRP | S_IROTH)) == 0;
    if (S_ISDIR(facts.st_mode)) return add_folder(entry.path, entry.is_private, is_in_cache);
    if (S_ISLNK(facts.st_mode)) return add_link(std::move(entry), place);
    entry.is_private |= !S_ISREG(facts.st_mode);
    entry.kind = (facts.st_mode & S_IXUSR) != 0 ? kind_of(place) : kind_by_name(entry.name());
    entry.size = facts.st_size;
    if (is_code(entry.kind)) entry.stamp = change_stamp_of(place);
    if (!is_in_cache || is_code(entry.kind)) entries.push_back(std::move(entry));
  }

  void add_link(Entry link, const std::string& place) {
    std::error_code dangling;
    const fs::path target = fs::canonical(place, dangling);
    if (!dangling && is_system_file(target, workspace))
      return entries.push_back({link.path, Entry::Type::kWhole, true});
    const bool is_followed = !dangling && !is_inside(roots.front(), target);
    const FileKind kind = is_followed && may_hold_code(target) ? FileKind::kSource : FileKind::kData;
    entries.push_back({link.path, Entry::Type::kLink, link.is_private, kind, 0, change_stamp_of(place)});
    if (!is_followed || std::ranges::any_of(roots, [&](const fs::path& root) { return is_inside(target, root); }))
      return;
    link.path = target.lexically_relative(roots.front());
    link.is_private |= is_behind_private_folder(target, roots.front()) ||
                       (!is_known && !is_numbered(link.name()) && is_ignored_by_git(target));
    if (fs::is_directory(target)) roots.push_back(target);
    add(std::move(link), false);
  }
};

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

std::vector<Entry> survey(const fs::path& workspace, const std::string& folder,
                          const std::function<bool(const std::string&)>& is_known) {
  Surveyor surveyor{workspace, is_known};
  surveyor.add_folder(folder, false, false);
  return std::move(surveyor.entries);
}

std::vector<std::string> mark_sourced_files(const fs::path& workspace, std::vector<fs::path> scripts,
                                            std::vector<Entry>& entries) {
  static const RE2 kSourced(
      R"re((?m)(?:^|[;&|({]|then|else|do)[ \t]*(?:\.|source)[ \t]+(?:[^;&|#\n]*/)?([^\s;&|)]+))re", RE2::Latin1);
  std::vector<std::string> sourced;
  for (std::size_t next = 0; next < scripts.size(); ++next) {
    const std::string text = content_if_readable(workspace / scripts[next], kMebibyte).value_or("");
    for (const Entry& entry : entries) {
      const bool is_started = entry.path.ends_with(".sh") && text.find(entry.name()) != std::string::npos;
      if (is_started && std::ranges::count(scripts, fs::path(entry.path)) == 0) scripts.emplace_back(entry.path);
    }
    re2::StringPiece rest(text);
    for (std::string name; RE2::FindAndConsume(&rest, kSourced, &name);) {
      const std::string pattern = name_pattern_of(name);
      for (Entry& entry : entries) {
        if (entry.type != Entry::Type::kFile || entry.kind != FileKind::kData || !may_be_named_by(pattern, entry))
          continue;
        entry.mark_as_code(workspace);
        scripts.emplace_back(sourced.emplace_back(entry.path));
      }
    }
  }
  return sourced;
}

void add_neighbours(const fs::path& workspace, const std::string& folder, std::vector<Entry>& entries) {
  for (const auto& [name, is_regular] : list_folder(workspace / folder)) {
    if (is_regular && folder != ".." && is_numbered(name)) continue;
    const fs::path path = (workspace / folder / name).lexically_normal();
    if (path == workspace || (name.starts_with('.') && !is_environment(path))) continue;
    const bool has_code = !is_environment(path) && may_hold_code(path);
    entries.push_back({folder + '/' + name, Entry::Type::kWhole, true, has_code ? FileKind::kSource : FileKind::kData});
    if (has_code && folder == "..") add_neighbours(workspace, "../" + name, entries);
  }
}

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
