// Notices when the database's files are removed or replaced under an open connection, or their disk is nearly full.
// SQLite would go on writing to a file that has no name any more. Internal to store/.
#pragma once

#include <sys/stat.h>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "store/database.hpp"
#include "support/descriptor.hpp"

namespace ahc {

class FileGuard {
 public:
  // Precondition: the database is on disk, and has been read.
  FileGuard(Database& database, bool is_only_user);
  ~FileGuard();
  FileGuard(const FileGuard&) = delete;
  FileGuard& operator=(const FileGuard&) = delete;

  // Throws DatabaseLost, after saving a copy of what can still be read. A folder that moved as a whole is no loss.
  void require_in_place();

  // After a write of our own, whose checkpoint may have changed the main file.
  void accept_state();

  // Throws while there is still room to finish with the log, which `ahc rm` needs in order to start.
  void require_room_for(std::size_t bytes) const;

  std::uintmax_t free_bytes() const;

 private:
  enum class Loss : std::uint8_t { kNone, kUnlinked, kOverwritten };

  Loss find_loss() const;
  bool has_changed_without_cause();
  void abandon_log() const;
  std::string rescue();
  struct stat facts_of(const char* suffix) const;

  Database& database_;
  std::filesystem::path path_;
  Descriptor folder_;
  ino_t main_file_;
  ino_t log_file_;
  std::uint32_t changes_seen_ = 0;
  int own_changes_seen_ = 0;
  std::optional<std::int64_t> version_while_alone_;  // SQLite's data_version, if no other process had the file open
  std::optional<std::string> loss_report_;
};

}  // namespace ahc
