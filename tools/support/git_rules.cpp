#include "support/git_rules.hpp"

#include <fcntl.h>

#include "support/format.hpp"
#include "support/process.hpp"
#include "support/results_folder.hpp"
#include "support/shell.hpp"
#include "support/terminal.hpp"

namespace ahc {
namespace {

constexpr const char* kIgnoreFile = ".gitignore";

// Empty if there is none.
fs::path checkout_of(const fs::path& folder) { return nearest_folder_with(".git", folder); }

bool is_in_git_checkout(const fs::path& folder) { return !checkout_of(folder).empty(); }

// git refuses to work outside a checkout, and in one that another user owns. There, an empty repository stands in.
Captured ask_git(std::vector<std::string> words, const fs::path& folder) {
  constexpr int kRefused = 128;
  words.insert(words.begin(), "git");
  Captured answer = capture({words, folder}, ErrorStream::kDiscarded);
  if (answer.status != kRefused) return answer;
  const ScratchFolder repository;
  const fs::path checkout = checkout_of(folder);
  capture({{"git", "init", "--bare", "--template=", repository.path()}}, ErrorStream::kDiscarded);
  return capture(
      {words, folder, {{"GIT_DIR", repository.path()}, {"GIT_WORK_TREE", checkout.empty() ? folder : checkout}}},
      ErrorStream::kDiscarded);
}

}  // namespace

// A folder that cannot be written gets its error from whoever needs it.
void make_results_folder(const fs::path& folder) {
  const std::string rules = "# Written by ahc\n/.gitignore\n/ahc.db*\n/studies/\n/work/\n";
  const fs::path file = folder / kIgnoreFile;
  std::error_code unwritable;
  fs::create_directories(folder, unwritable);
  const std::string before = content_if_readable(file).value_or("");
  if (before.find("/ahc.db*") != std::string::npos) return;
  if (!before.empty()) move_out_of_the_way(file, folder);
  write_all(Descriptor::try_open(file, O_WRONLY | O_CREAT).number(), (before.empty() ? "" : before + "\n") + rules);
}

void make_folder_outside_git(const fs::path& folder) {
  if (!fs::exists(folder / kIgnoreFile)) write_file(folder / kIgnoreFile, "*\n");
  keep_from_others(folder);
}

void ignore_case_files_in(const fs::path& folder) {
  if (fs::exists(folder / kIgnoreFile) || !is_in_git_checkout(folder)) return;
  write_file(folder / kIgnoreFile, fs::exists(folder) ? "/.gitignore\n[0-9][0-9][0-9][0-9]*.txt\n" : "*\n");
}

bool is_ignored_by_git(const fs::path& file) {
  return is_in_git_checkout(file.parent_path()) && find_on_path("git") &&
         ask_git({"check-ignore", "-q", "--", file.filename()}, file.parent_path()).status == 0;
}

// The listing fails deep within an ignored folder.
std::vector<std::string> ignored_by_git(const fs::path& folder) {
  if ((!is_in_git_checkout(folder) && !fs::exists(folder / kIgnoreFile)) || !find_on_path("git")) return {};
  const Captured listed =
      ask_git({"ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"}, folder);
  if (listed.status != 0) return {"."};
  std::vector<std::string> ignored;
  for (const std::string& path : split_at(listed.output, '\0')) {
    if (!path.empty()) ignored.push_back(path.substr(0, path.find_last_not_of('/') + 1));
  }
  return ignored;
}

std::string line_from_git(const std::vector<std::string>& arguments, const fs::path& folder) {
  if (!is_in_git_checkout(folder) || !find_on_path("git")) return "";
  const Captured said = capture({concatenated({"git"}, arguments), folder}, ErrorStream::kDiscarded);
  return said.status == 0 ? said.output.substr(0, said.output.find('\n')) : "";
}

// A submodule has such a file too, but is its own repository.
bool is_linked_worktree(const fs::path& folder) {
  return fs::is_regular_file(folder / ".git") &&
         line_from_git({"rev-parse", "--git-dir"}, folder) != line_from_git({"rev-parse", "--git-common-dir"}, folder);
}

Worktrees worktrees_of(const fs::path& workspace) {
  constexpr std::string_view kLabel = "worktree ";
  const fs::path top = checkout_of(workspace);
  const bool is_linked = !top.empty() && is_linked_worktree(top);
  if (!is_linked && (top.empty() || list_folder(top / ".git/worktrees").empty() || !find_on_path("git")))
    return {workspace};
  std::vector<fs::path> places;
  const Captured listed = capture({{"git", "worktree", "list", "--porcelain"}, top}, ErrorStream::kDiscarded);
  for (const std::string& line : split_at(listed.output, '\n')) {
    if (!line.starts_with(kLabel)) continue;
    const fs::path place = fs::path(line.substr(kLabel.size())) / workspace.lexically_relative(top) / "";
    places.push_back(place.lexically_normal().parent_path());
  }
  if (places.empty()) return {workspace};
  return {is_linked ? places.front() : workspace, {places.begin() + 1, places.end()}};
}

std::string id_of_worktree(const fs::path& folder) {
  if (folder.empty()) return "";
  const fs::path written_once = folder / line_from_git({"rev-parse", "--git-dir"}, folder) / "commondir";
  std::error_code is_gone;
  return std::to_string(
      static_cast<std::int64_t>(fs::last_write_time(written_once, is_gone).time_since_epoch().count()));
}

void warn_if_git_tracks(const fs::path& database) {
  if (line_from_git({"ls-files", "--", database.filename().native() + "*"}, database.parent_path()).empty()) return;
  const std::string path = fs::proximate(database);
  warn(
      fmt::format("git tracks {}, so git stash, checkout or reset can destroy your results. To stop tracking the file "
                  "without deleting it, run this and commit:\n  git rm --cached {}",
                  path, shell_quote(path + "*")));
}

}  // namespace ahc
