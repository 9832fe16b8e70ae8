#include "support/results_folder.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <ctime>
#include <set>
#include <unordered_set>

#include "support/format.hpp"
#include "support/git_rules.hpp"
#include "support/hash.hpp"
#include "support/process.hpp"
#include "support/strings.hpp"
#include "support/terminal.hpp"

namespace ahc {
namespace {

constexpr const char* kWitness = "in-use";

std::string process_and_count() {
  static std::atomic<int> count = 0;
  return fmt::format("{}.{}", getpid(), count++);
}

constexpr const char* kLaidOut = "laid-out";

std::string name_and_stamp(const fs::path& file) { return file.filename().native() + ' ' + change_stamp_of(file); }

// Caches and empty folders go too.
void remove_unchanged(const fs::path& folder, const std::unordered_set<std::string>& laid_out) {
  for (std::error_code stays; const FolderEntry& entry : list_folder(folder)) {
    const fs::path path = folder / entry.name;
    if (laid_out.contains(name_and_stamp(path))) {
      fs::remove(path, stays);
    } else if (fs::is_directory(fs::symlink_status(path, stays))) {
      if (entry.name == "__pycache__" || fs::exists(path / "CACHEDIR.TAG", stays)) fs::remove_all(path, stays);
      remove_unchanged(path, laid_out);
      fs::remove(path, stays);
    }
  }
}

void tidy(fs::path folder) {
  const std::vector<std::string> lines = split_at(content_if_readable(folder / kLaidOut).value_or(""), '\0');
  remove_unchanged(folder, {lines.begin(), lines.end()});
  std::error_code stays;
  fs::remove(folder / kLaidOut, stays);
  if (fs::remove(folder, stays) || !fs::exists(folder, stays)) return;
  for (auto below = list_folder(folder); below.size() == 1; below = list_folder(folder)) {
    if (!fs::is_directory(fs::symlink_status(folder / below.front().name, stays))) break;
    folder /= below.front().name;
  }
  erase_status_line();
  say("The files that the solver wrote in its private copy are in " + fs::proximate(folder, stays).native());
}

}  // namespace

std::string unique_name_from_time() {
  const std::time_t now = std::time(nullptr);
  std::tm local{};
  return fmt::format("{:%F_%H-%M-%S}_{}", *localtime_r(&now, &local), process_and_count());
}

WorkFolder::WorkFolder(const fs::path& parent) : path_(parent / process_and_count()) {
  std::error_code raced;
  fs::remove_all(path_, raced);
  write_file(path_ / kWitness, "");
  keep_from_others(parent);
  for (const fs::directory_entry& entry : fs::directory_iterator(parent)) {
    const auto owner = parse_integer<pid_t>(entry.path().stem().native());
    if (owner > 0 && getpgid(*owner) < 0 && errno == ESRCH) fs::remove_all(entry.path(), raced);
  }
}

bool WorkFolder::is_in_place() const { return inode_of(path_ / kWitness) != 0; }

WorkFolder::~WorkFolder() {
  std::error_code swept_later;
  fs::remove_all(path_, swept_later);
}

// It is laid out in results/work, so that a kill leaves no folder here without its list.
KeptFolder::KeptFolder(const fs::path& results, const std::function<void(const fs::path&)>& lay_out) {
  const fs::path copies = results / "copies";
  make_results_folder(results);
  make_folder_outside_git(copies);
  for (const FolderEntry& entry : list_folder(copies)) {
    const Descriptor list = Descriptor::try_open(copies / entry.name / kLaidOut, O_RDONLY);
    if (list.is_open() && flock(list.number(), LOCK_EX | LOCK_NB) == 0 && fs::exists(copies / entry.name / kLaidOut))
      tidy(copies / entry.name);
  }
  const WorkFolder work(results / "work");
  const fs::path draft = work.path() / "copy";
  lay_out(draft);
  std::string list;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(draft)) {
    if (entry.is_symlink() || !entry.is_directory()) list += name_and_stamp(entry) + '\0';
  }
  write_file(draft / kLaidOut, list);
  lock_ = Descriptor::open(draft / kLaidOut, O_RDONLY);
  flock(lock_.number(), LOCK_EX);
  path_ = copies / unique_name_from_time();
  fs::rename(draft, path_);
}

KeptFolder::~KeptFolder() { tidy(path_); }

bool KeptFolder::is_in_place() const { return inode_of(path_ / kLaidOut) != 0; }

void move_out_of_the_way(const fs::path& file, const fs::path& results) {
  static const std::string kFolderName = unique_name_from_time();
  static std::set<fs::path> announced;
  const fs::path origin = fs::canonical(fs::absolute(file).parent_path()) / file.filename();
  const fs::path workspace = results.parent_path();
  fs::path place = results / "replaced" / kFolderName /
                   (is_inside(origin, workspace) ? origin.lexically_relative(workspace) : origin.relative_path());
  while (fs::exists(fs::symlink_status(place))) place += "~";
  make_folder_outside_git(results / "replaced");
  fs::create_directories(place.parent_path());
  std::error_code other_disk;
  fs::rename(origin, place, other_disk);
  if (other_disk && capture({{"mv", origin, place}}).status != 0)
    throw InputError({file.native()}, "ahc did not write this file, and cannot move it to " + place.native());
  if (!announced.insert(origin.parent_path()).second) return;
  const auto shown = [](const fs::path& path) { return path.lexically_proximate(fs::current_path()).native(); };
  erase_status_line();
  say(fmt::format("Moved {} to {}, because ahc did not write it. Any other such file goes to the same folder.",
                  shown(origin), shown(place)));
}

}  // namespace ahc
