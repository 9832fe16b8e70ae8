#include "support/git_rules.hpp"

#include <fcntl.h>

#include <string>

#include "support/files.hpp"
#include "support/format.hpp"
#include "support/process.hpp"
#include "support/shell.hpp"
#include "support/terminal.hpp"

namespace ahc {
namespace {

constexpr const char* kIgnoreFile = ".gitignore";

bool is_in_git_checkout(const fs::path& file) {
  std::error_code unreadable;
  for (fs::path folder = file; folder != folder.parent_path();) {
    folder = folder.parent_path();
    if (fs::exists(folder / ".git", unreadable)) return true;
  }
  return false;
}

}  // namespace

// A folder that cannot be written gets its error from whoever needs it.
void make_results_folder(const fs::path& folder) {
  const std::string rules = "# Written by ahc\n/.gitignore\n/ahc.db*\n/studies/\n/work/\n";
  const fs::path file = folder / kIgnoreFile;
  std::error_code unwritable;
  fs::create_directories(folder, unwritable);
  const std::string before = fs::is_regular_file(file, unwritable) ? read_file(file).content : "";
  if (before.find("/ahc.db*") != std::string::npos) return;
  write_all(Descriptor::try_open(file, O_WRONLY | O_CREAT | O_APPEND).number(), (before.empty() ? "" : "\n") + rules);
}

void ignore_case_files_in(const fs::path& folder) {
  if (fs::exists(folder / kIgnoreFile) || !is_in_git_checkout(folder / kIgnoreFile)) return;
  write_file(folder / kIgnoreFile, fs::exists(folder) ? "/.gitignore\n[0-9][0-9][0-9][0-9]*.txt\n" : "*\n");
}

void warn_if_git_tracks(const fs::path& database) {
  if (!is_in_git_checkout(database) || !find_on_path("git")) return;
  const Command list{{"git", "ls-files", "--", database.filename().native() + "*"}, database.parent_path()};
  if (capture(list, ErrorStream::kDiscarded).output.empty()) return;
  const std::string path = fs::proximate(database);
  warn(
      fmt::format("git tracks {}, so git stash, checkout or reset can destroy your results. To stop tracking the file "
                  "without deleting it, run this and commit:\n  git rm --cached {}",
                  path, shell_quote(path + "*")));
}

}  // namespace ahc
