#include "store/own_files.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include "store/database.hpp"
#include "support/git_rules.hpp"
#include "support/hash.hpp"
#include "support/results_folder.hpp"

namespace ahc {
namespace {

// Relative, so that the workspace may move.
std::string ledger_name(const fs::path& file, const fs::path& results) {
  return fs::absolute(file).lexically_normal().lexically_relative(results);
}

// /dev/stdout is a link, and may even lead to a regular file.
bool is_stream(const fs::path& file) {
  const fs::path folder = file.parent_path();
  return folder == "/dev" || folder == "/dev/fd" || is_inside(folder, "/proc") || fs::is_other(fs::status(file));
}

std::unique_ptr<Database> open_ledger(const std::string& path) {
  auto ledger = std::make_unique<Database>(path, SQLite::OPEN_READWRITE);
  ledger->execute_script(
      "PRAGMA synchronous = OFF; PRAGMA journal_mode = WAL; "
      "CREATE TABLE IF NOT EXISTS written (path TEXT PRIMARY KEY, hash TEXT NOT NULL) WITHOUT ROWID");
  return ledger;
}

}  // namespace

OwnFiles::OwnFiles(fs::path results_folder) : results_(std::move(results_folder)) {}
OwnFiles::OwnFiles(OwnFiles&& other) noexcept = default;
OwnFiles::~OwnFiles() = default;

// Without the ledger, our files only look like the user's. So it never waits for the disk, and a damaged one or a
// read-only workspace stops nothing.
Database& OwnFiles::ledger() {
  if (ledger_) return *ledger_;
  try {
    const fs::path path = results_ / "ahc.db-written";
    make_results_folder(results_);
    const DeferredStop while_locked;
    const Descriptor folder = Descriptor::open(results_, O_RDONLY);
    flock(folder.number(), LOCK_EX);  // SQLite does not wait for another process while it turns a file to WAL mode
    Descriptor::try_create_private(path);
    ledger_ = open_ledger(path);
  } catch (const std::runtime_error&) {
    ledger_ = open_ledger(":memory:");
  }
  return *ledger_;
}

void OwnFiles::remember(const fs::path& file, std::string_view content) {
  ledger().execute("INSERT OR REPLACE INTO written VALUES (?, ?)", ledger_name(file, results_), content_hash(content));
}

void OwnFiles::adopt(const fs::path& file) {
  if (const auto content = is_stream(file) ? std::nullopt : content_if_readable(file)) remember(file, *content);
}

bool OwnFiles::is_ours(const fs::path& file) {
  const std::optional<std::string> content = fs::is_symlink(file) ? std::nullopt : content_if_readable(file);
  return content && ledger().text("SELECT hash FROM written WHERE path = ?", ledger_name(file, results_)) ==
                        content_hash(*content);
}

void OwnFiles::make_way_for(const fs::path& file) {
  const fs::file_status status = fs::symlink_status(file);
  if (!fs::exists(status) || is_stream(file) || fs::is_directory(file)) return;
  const bool is_blank = fs::is_regular_file(status) && fs::is_empty(file);  // as from mktemp
  if (!is_blank && !is_ours(file)) {
    move_out_of_the_way(file, results_);
  } else if (fs::hard_link_count(file) > 1) {
    fs::remove(file);  // the other name keeps the old content
  }
}

void OwnFiles::write(const fs::path& file, std::string_view content) {
  if (is_stream(file) || is_inside(file, results_ / "work")) return write_file(file, content);
  if (content_if_readable(file, content.size()) == content) return;
  ledger().transaction([&] {
    make_way_for(file);
    write_file(file, content);
    remember(file, content);
  });
}

}  // namespace ahc
