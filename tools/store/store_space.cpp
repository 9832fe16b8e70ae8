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
  for (std::int64_t left = database_->integer("PRAGMA freelist_count").value(); left > 0;) {
    const std::int64_t pages = pages_per_step();
    database_->execute_script(fmt::format("PRAGMA incremental_vacuum({})", pages));
    recycle_log(*database_);
    left -= pages;
  }
}

void Store::drop_outputs(std::span<const Run> runs, const std::set<RunPosition>& spared) {
  for (const Run& run : runs) {
    std::vector<std::int64_t> positions;
    const auto note = [&](Database::Row& row) { positions.push_back(row.getColumn(0).getInt64()); };
    database_->each_row("SELECT position FROM outputs WHERE run_id = ?", note, run.id);
    std::erase_if(positions, [&](std::int64_t position) { return spared.contains({run.id, position}); });
    while (!positions.empty()) {
      database_->transaction([&] {
        for (std::int64_t left = pages_per_step(); left > 0 && !positions.empty(); --left, positions.pop_back())
          database_->execute("DELETE FROM outputs WHERE run_id = ? AND position = ?", run.id, positions.back());
      });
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
  recycle_log(*database_);
  shrink_file();
}

std::uintmax_t Store::size_in_bytes() const { return database_->size_in_bytes(); }

}  // namespace ahc
