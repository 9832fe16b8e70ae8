#include "snapshot/mirror_links.hpp"

#include <algorithm>
#include <deque>
#include <set>

#include "snapshot/file_kinds.hpp"
#include "snapshot/workspace_files.hpp"

namespace ahc {
namespace {

class MirrorLinker {
 public:
  MirrorLinker(const FrozenSolver& solver, const FileTree& tree)
      : tree_(tree), live_code_(solver.snapshot->recipe().live_code), hides_targets_(calls_cargo(solver)) {
    const FileTree real{tree.workspace};
    if (solver.spec.runs_in_frozen_folder) add_with_parents(tree.workspace);
    if (solver.spec.runs_in_frozen_folder && live_code_) add_small_folders();
    for (const StoredFile& file : solver.snapshot->files()) {
      if (file.is_runnable() || file.role == FileRole::kLink) add_with_parents(real.place_of(file.path).parent_path());
      if (file.role == FileRole::kLink) add_with_parents(real.place_of(file.content).parent_path());
    }
  }

  // A folder may have become a link since, or the other way round. Nothing is ever made behind a link.
  void link() {
    const fs::path root = fs::weakly_canonical(tree_.folder);
    std::erase_if(folders_, [&](const fs::path& folder) {
      std::error_code loop;
      return fs::weakly_canonical(tree_.place_of(folder), loop) != (root / folder.relative_path()) &&
             folder.has_relative_path();
    });
    std::error_code gone_or_copied;
    for (const fs::path& folder : folders_) fs::create_directories(tree_.place_of(folder), gone_or_copied);
    for (const fs::path& folder : folders_) {
      if (hides_targets_ && (is_cargo_target(folder) || is_cargo_target(folder.parent_path()))) continue;
      // Such as /tmp. Nobody imports from there.
      const bool is_far_above = is_inside(tree_.workspace.parent_path().parent_path(), folder);
      for (std::size_t count = 0; const fs::directory_entry& entry : fs::directory_iterator(folder, gone_or_copied)) {
        if (is_far_above && ++count > kCrowd) break;
        if (is_shown(entry)) fs::create_symlink(entry, tree_.place_of(entry), gone_or_copied);
      }
    }
  }

 private:
  void add_with_parents(fs::path folder) {
    while (folders_.insert(folder).second) folder = folder.parent_path();
  }

  // Behind a link, the solver would see today's code, and could build over today's programs.
  void add_small_folders() {
    constexpr std::size_t kSmall = 200;
    constexpr std::size_t kMostEntries = 3000;
    std::deque<fs::path> queue{tree_.workspace};
    for (std::size_t total = 0; !queue.empty() && total < kMostEntries; queue.pop_front()) {
      std::vector<fs::path> children;
      std::size_t count = 0;
      std::error_code unreadable;
      const bool is_root = queue.front() == tree_.workspace;
      for (const fs::directory_entry& entry : fs::directory_iterator(queue.front(), unreadable)) {
        if (!is_root && ++count > kSmall) break;
        if (!entry.is_symlink(unreadable) && entry.is_directory(unreadable) && !is_live(entry) && is_shown(entry))
          children.push_back(entry);
      }
      if (count > kSmall) continue;
      total += count + 1;
      folders_.insert(queue.front());
      std::ranges::copy_if(children, std::back_inserter(queue),
                           [](const fs::path& folder) { return !is_environment(folder) && !is_cargo_target(folder); });
    }
  }

  // Whether the snapshot never meant to hold the code here.
  bool is_live(const fs::path& entry) const {
    if (!live_code_ || !is_inside(entry, tree_.workspace)) return true;
    const fs::path within = entry.lexically_relative(tree_.workspace);
    return is_inside(within, "results") ||
           std::ranges::any_of(within, [](const fs::path& part) { return part.native().starts_with('.'); }) ||
           std::ranges::any_of(*live_code_, [&](const std::string& path) { return is_inside(within, path); });
  }

  // Python would take a cached module for the saved one, if their times and sizes happened to match.
  bool is_shown(const fs::directory_entry& entry) const {
    const fs::path& path = entry.path();
    if (path.filename() == "__pycache__" || (hides_targets_ && is_cargo_target(path))) return false;
    std::error_code gone;
    return entry.is_symlink(gone) || entry.is_directory(gone) || is_live(path) || !may_be_built(path);
  }

  const FileTree& tree_;
  const std::optional<std::vector<std::string>>& live_code_;
  bool hides_targets_;
  std::set<fs::path> folders_;  // those that are real in the mirror, by their real paths
};

}  // namespace

bool calls_cargo(const FrozenSolver& solver) {
  const auto does = [](const StoredFile& file) {
    return file.is_used_by_solver() && (file.is_executable || is_source_code(file.path)) && file.is_text() &&
           language_of(file.path) == Language::kOther && mentions(file.content, "cargo");
  };
  return mentions(solver.command(), "cargo") || std::ranges::any_of(solver.snapshot->files(), does);
}

void add_mirror_links(const FrozenSolver& solver, const FileTree& tree) { MirrorLinker(solver, tree).link(); }

}  // namespace ahc
