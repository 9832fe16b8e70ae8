// How the Store frees space. Every page that changes goes through the log first, so each step is kept small.
#include <sys/file.h>

#include <ranges>

#include "store/file_guard.hpp"
#include "support/terminal.hpp"

namespace ahc {
namespace {

constexpr std::int64_t kPageBytes = 4096;

// The next transaction then writes over the old log, and does not make it longer.
void recycle_log(Database& database) { database.execute("PRAGMA wal_checkpoint(PASSIVE)"); }

// A page that is moved may change several others.
std::int64_t pages_per_step(const FileGuard& guard) {
  constexpr std::uintmax_t kRoomPerPage = 8 * kPageBytes;
  return static_cast<std::int64_t>(std::clamp<std::uintmax_t>(guard.free_bytes() / kRoomPerPage, 4, 2048));
}

void shrink_file(Database& database, const FileGuard& guard) {
  for (std::int64_t left = database.integer("PRAGMA freelist_count").value(); left > 0;) {
    const std::int64_t pages = pages_per_step(guard);
    database.execute_script(fmt::format("PRAGMA incremental_vacuum({})", pages));
    recycle_log(database);
    left -= pages;
  }
}

// `select` gives each row's rowid and size, and `is_doomed` decides on it. The file shrinks after each step: for every
// page that it gives back, SQLite searches all the free ones, which takes minutes once they are a gigabyte.
void delete_in_steps(Database& database, const FileGuard& guard, const std::string& table, const std::string& select,
                     const std::function<bool(Database::Row&)>& is_doomed) {
  for (bool has_more = true; has_more;) {
    std::vector<std::int64_t> step;
    database.transaction([&] {
      std::int64_t room = pages_per_step(guard) * kPageBytes;
      database.each_row(select, [&](Database::Row& row) {
        if (room <= 0 || !is_doomed(row)) return;
        step.push_back(row.getColumn(0).getInt64());
        room -= row.getColumn(1).getInt64() + kPageBytes / 8;
      });
      for (const std::int64_t id : step) database.execute("DELETE FROM " + table + " WHERE rowid = ?", id);
      has_more = room <= 0;
    });
    if (!step.empty()) recycle_log(database);
    shrink_file(database, guard);
  }
}

}  // namespace

void Store::drop_outputs(std::span<const Run> runs, const std::set<RunPosition>& spared) {
  // From the file's end, so that few pages are moved only to be deleted.
  for (const Run& run : std::views::reverse(runs)) {
    delete_in_steps(
        *database_, *guard_, "outputs",
        fmt::format("SELECT outputs.rowid, length(answer) + length(errors) + coalesce(length(messages), 0), "
                    "position FROM outputs LEFT JOIN tool_messages USING (run_id, position) "
                    "WHERE run_id = {} ORDER BY position DESC",
                    run.id),
        [&](Database::Row& row) { return !spared.contains({run.id, row.getColumn(2).getInt64()}); });
  }
}

void Store::remove_runs(std::span<const Run> runs) {
  drop_outputs(runs);
  for (const Run& run : runs) {
    database_->execute("DELETE FROM runs WHERE id = ?", run.id);
    recycle_log(*database_);
  }
  const bool is_alone = flock(users_lock_.number(), LOCK_EX | LOCK_NB) == 0;
  database_->transaction([&] {
    // A study works on cases that belong to no run, and so does a batch until its runs are made.
    if (is_alone) database_->execute("DELETE FROM cases WHERE id NOT IN (SELECT case_id FROM results)");
    database_->execute_script(R"sql(
      DELETE FROM seeds WHERE case_id NOT IN (SELECT id FROM cases);
      DELETE FROM snapshots WHERE hash NOT IN (SELECT snapshot FROM run_snapshots))sql");
  });
  flock(users_lock_.number(), LOCK_SH);
  recycle_log(*database_);
  delete_in_steps(*database_, *guard_, "blobs",
                  "SELECT rowid, length(content) FROM blobs "
                  "WHERE hash NOT IN (SELECT input_hash FROM cases UNION SELECT hash FROM snapshot_files)",
                  [](Database::Row&) { return true; });
  if (guard_) erase_traces(is_alone);
}

// SQLite overwrites a deleted row, but not the copies that it left behind when it moved that row between pages. Only
// writing the whole file again removes those. That takes room, and keeps a batch from saving its results meanwhile.
void Store::erase_traces(bool is_alone) {
  constexpr std::uintmax_t kLargestBesideOthers = 1024 * kMebibyte;
  const std::uintmax_t size = size_in_bytes();
  try {
    if (guard_->free_bytes() < 3 * size) throw std::runtime_error("the disk has no room to write the file again");
    if (!is_alone && size > kLargestBesideOthers) throw std::runtime_error("another command is using it");
    database_->execute("VACUUM");
  } catch (const std::runtime_error& error) {
    warn(fmt::format("small parts of the removed data may stay in the database's file until the next ahc rm: {}",
                     error.what()));
  }
  database_->execute("PRAGMA wal_checkpoint(TRUNCATE)");
}

std::uintmax_t Store::size_in_bytes() const { return database_->size_in_bytes(); }

}  // namespace ahc
