// How the Store frees space. Every page that changes goes through the log first, so each step is kept small.
#include <sys/file.h>

#include <algorithm>

#include "store/database.hpp"
#include "store/file_guard.hpp"
#include "store/store.hpp"
#include "support/format.hpp"

namespace ahc {
namespace {

// The next transaction then writes over the old log, and does not make it longer.
void recycle_log(Database& database) { database.execute("PRAGMA wal_checkpoint(PASSIVE)"); }

}  // namespace

// A page that is moved may change three others.
std::int64_t Store::pages_per_step() const {
  constexpr std::uintmax_t kBytesPerPageMoved = 32 << 10;
  return static_cast<std::int64_t>(std::clamp<std::uintmax_t>(guard_->free_bytes() / kBytesPerPageMoved, 4, 4096));
}

void Store::shrink_file() {
  recycle_log(*database_);
  for (std::int64_t left = database_->integer("PRAGMA freelist_count").value(); left > 0;) {
    const std::int64_t pages = pages_per_step();
    database_->execute_script(fmt::format("PRAGMA incremental_vacuum({})", pages));
    recycle_log(*database_);
    left -= pages;
  }
}

void Store::drop_outputs(std::span<const Run> runs) {
  if (runs.empty()) return;
  for (const Run& run : runs) {
    while (database_->integer(
        "DELETE FROM outputs WHERE rowid IN (SELECT rowid FROM outputs WHERE run_id = ? LIMIT ?) RETURNING 1", run.id,
        pages_per_step())) {
      recycle_log(*database_);
    }
  }
  shrink_file();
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
      DELETE FROM snapshots WHERE hash NOT IN (SELECT snapshot FROM run_snapshots);
      DELETE FROM blobs WHERE hash NOT IN (SELECT input_hash FROM cases UNION SELECT hash FROM snapshot_files))sql");
  });
  flock(users_lock_.number(), LOCK_SH);
  shrink_file();
}

std::uintmax_t Store::size_in_bytes() const { return database_->size_in_bytes(); }

}  // namespace ahc
