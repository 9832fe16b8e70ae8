#include "store/file_guard.hpp"

#include <fcntl.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include <ctime>
#include <limits>

#include "store/store.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/git_rules.hpp"

namespace ahc {

FileGuard::FileGuard(Database& database, bool is_only_user)
    : database_(database),
      path_(database.path()),
      folder_(Descriptor::open(path_.parent_path(), O_RDONLY)),
      main_file_(facts_of("").st_ino),
      log_file_(facts_of("-wal").st_ino),
      version_while_alone_(is_only_user ? database.integer("PRAGMA data_version") : std::nullopt) {
  accept_state();
}

void FileGuard::accept_state() {
  changes_seen_ = database_.changes_in_main_file();
  own_changes_seen_ = database_.own_changes();
}

FileGuard::~FileGuard() {
  if (!loss_report_ && find_loss() != Loss::kNone) abandon_log();
}

// All zero if there is no such file.
struct stat FileGuard::facts_of(const char* suffix) const {
  struct stat facts{};
  fstatat(folder_.number(), (path_.filename().native() + suffix).c_str(), &facts, 0);
  return facts;
}

// Only the checkpoint after a write changes the main file.
bool FileGuard::has_changed_without_cause() {
  return database_.changes_in_main_file() != changes_seen_ && database_.own_changes() == own_changes_seen_ &&
         version_while_alone_ && version_while_alone_ == database_.integer("PRAGMA data_version");
}

FileGuard::Loss FileGuard::find_loss() const {
  // SQLite only ever raises this count, so a lower one is that of an older copy.
  if (database_.changes_in_main_file() < changes_seen_) return Loss::kOverwritten;
  return facts_of("").st_ino == main_file_ && facts_of("-wal").st_ino == log_file_ ? Loss::kNone : Loss::kUnlinked;
}

// Our log, applied to the file that is there now, would damage it.
void FileGuard::abandon_log() const {
  database_.skip_checkpoint_on_close();
  if (facts_of("-wal").st_ino != log_file_) return;
  for (const char* suffix : {"-wal", "-shm"})
    unlinkat(folder_.number(), (path_.filename().native() + suffix).c_str(), 0);
}

std::string FileGuard::rescue() {
  const std::string copy = fmt::format("{}{}{}-{}", path_.native(), kRescueSuffix, std::time(nullptr), getpid());
  try {
    make_results_folder(path_.parent_path());
    database_.copy_to(copy);
  } catch (const std::exception& error) {
    return fmt::format("Its results could not be copied, and are lost ({})", error.what());
  }
  return fmt::format("All its data was copied to {}. To continue, rename that file to {}, and run ahc resume", copy,
                     path_.filename().native());
}

void FileGuard::require_in_place() {
  if (!loss_report_) {
    const Loss loss = has_changed_without_cause() ? Loss::kOverwritten : find_loss();
    if (loss == Loss::kNone) return accept_state();
    abandon_log();
    loss_report_ = loss == Loss::kOverwritten
                       ? "was overwritten while it was in use. The results of this command are not saved"
                       : "was removed or replaced while it was in use, perhaps by git. " + rescue();
  }
  throw DatabaseLost(path_.native() + " " + *loss_report_);
}

std::uintmax_t FileGuard::free_bytes() const {
  struct statvfs disk{};
  if (fstatvfs(folder_.number(), &disk) != 0 || disk.f_blocks == 0) return std::numeric_limits<std::uintmax_t>::max();
  return std::uintmax_t{disk.f_bavail} * disk.f_frsize;
}

void FileGuard::require_room_for(std::size_t bytes) const {
  constexpr std::size_t kCopies = 3;  // in the log, in the main file, and in out/ or err/
  const std::uintmax_t free = free_bytes();
  if (free >= facts_of("-wal").st_size + kCopies * bytes + kMebibyte) return;
  throw std::runtime_error(
      fmt::format("the disk of {} is full: {} MiB are left. To free space, use ahc prune or ahc rm", path_.native(),
                  free / kMebibyte));
}

}  // namespace ahc
