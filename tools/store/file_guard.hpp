// Notices when the database's files are removed or replaced under an open connection, or their disk is nearly full.
// SQLite would go on writing to a file that has no name any more. Internal to store/.
#pragma once

#include <fcntl.h>
#include <sqlite3.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include <boost/endian/arithmetic.hpp>
#include <ctime>

#include "store/database.hpp"
#include "store/store.hpp"
#include "support/format.hpp"
#include "support/git_rules.hpp"

namespace ahc {

class FileGuard {
 public:
  FileGuard(Database& database, bool is_only_user)
      : database_(database),
        path_(database.path()),
        folder_(Descriptor::open(path_.parent_path(), O_RDONLY)),
        version_while_alone_(is_only_user ? database.integer("PRAGMA data_version") : std::nullopt) {
    accept_state();
  }

  ~FileGuard() {
    if (!loss_report_ && (is_older_copy() || is_unlinked())) abandon_log();
  }

  // Throws DatabaseLost, after saving a copy of what can still be read. A folder that moved as a whole is no loss.
  void require_in_place() {
    if (!loss_report_) {
      const bool is_overwritten = has_changed_without_cause() || is_older_copy();
      if (!is_overwritten && !is_unlinked()) return accept_state();
      abandon_log();
      loss_report_ = is_overwritten ? "was overwritten while it was in use. The results of this command are not saved"
                                    : "was removed or replaced while it was in use, perhaps by git. " + rescue();
    }
    throw DatabaseLost(path_.native() + " " + *loss_report_);
  }

  // After a write of our own, whose checkpoint may have changed the main file.
  void accept_state() {
    changes_seen_ = changes_in_main_file();
    own_changes_seen_ = database_.connection().getTotalChanges();
  }

  // Throws while there is still room to finish with the log, which `ahc rm` needs in order to start.
  void require_room_for(std::size_t bytes) const {
    constexpr std::size_t kCopies = 3;  // in the log, in the main file, and in out/ or err/
    const std::uintmax_t free = free_bytes();
    if (free >= facts_of("-wal").st_size + kCopies * bytes + kMebibyte) return;
    throw std::runtime_error(
        fmt::format("the disk of {} is full: {} MiB are left. To free space, use ahc prune or ahc rm", path_.native(),
                    free / kMebibyte));
  }

  std::uintmax_t free_bytes() const {
    struct statvfs disk{};
    if (fstatvfs(folder_.number(), &disk) != 0 || disk.f_blocks == 0) return std::numeric_limits<std::uintmax_t>::max();
    return std::uintmax_t{disk.f_bavail} * disk.f_frsize;
  }

 private:
  // The header's count, as it is in the main file and not in the log; 0 if the file has no header. It is read through
  // SQLite's own descriptor: closing another one would release this process's locks on the file.
  std::uint32_t changes_in_main_file() const {
    constexpr int kOffset = 24;
    sqlite3_file* file = nullptr;
    sqlite3_file_control(database_.connection().getHandle(), "main", SQLITE_FCNTL_FILE_POINTER,
                         static_cast<void*>(&file));
    boost::endian::big_uint32_t count = 0;
    file->pMethods->xRead(file, count.data(), sizeof count, kOffset);
    return count;
  }

  bool is_older_copy() const { return changes_in_main_file() < changes_seen_; }  // SQLite only ever raises the count

  // Only the checkpoint after a write changes the main file.
  bool has_changed_without_cause() {
    return changes_in_main_file() != changes_seen_ && database_.connection().getTotalChanges() == own_changes_seen_ &&
           version_while_alone_ && version_while_alone_ == database_.integer("PRAGMA data_version");
  }

  bool is_unlinked() const { return facts_of("").st_ino != main_file_ || facts_of("-wal").st_ino != log_file_; }

  // Our log, applied to the file that is there now, would damage it.
  void abandon_log() const {
    sqlite3_db_config(database_.connection().getHandle(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
    if (facts_of("-wal").st_ino != log_file_) return;
    for (const char* suffix : {"-wal", "-shm"})
      unlinkat(folder_.number(), (path_.filename().native() + suffix).c_str(), 0);
  }

  std::string rescue() {
    const std::string copy = fmt::format("{}{}{}-{}", path_.native(), kRescueSuffix, std::time(nullptr), getpid());
    try {
      make_results_folder(path_.parent_path());
      Descriptor::try_create_private(copy);
      database_.connection().backup(copy.c_str(), SQLite::Database::Save);
    } catch (const std::exception& error) {
      return fmt::format("Its results could not be copied, and are lost ({})", error.what());
    }
    return fmt::format("All its data was copied to {}. To continue, rename that file to {}, and run ahc resume", copy,
                       path_.filename().native());
  }

  // All zero if there is no such file.
  struct stat facts_of(const char* suffix) const {
    struct stat facts{};
    fstatat(folder_.number(), (path_.filename().native() + suffix).c_str(), &facts, 0);
    return facts;
  }

  Database& database_;
  std::filesystem::path path_;
  Descriptor folder_;
  ino_t main_file_ = facts_of("").st_ino;
  ino_t log_file_ = facts_of("-wal").st_ino;
  std::uint32_t changes_seen_ = 0;
  int own_changes_seen_ = 0;
  std::optional<std::int64_t> version_while_alone_;  // SQLite's data_version, if no other process had the file open
  std::optional<std::string> loss_report_;
};

}  // namespace ahc
