#include "store/database.hpp"

#include <sqlite3.h>

namespace ahc {

Database::Database(const std::string& path, int open_flags) : path_(path) {
  constexpr int kWaitForOtherWritersMs = 120'000;
  guarded([&] { connection_.emplace(path, open_flags | SQLITE_OPEN_NOMUTEX, kWaitForOtherWritersMs); });
}

void Database::execute_script(const std::string& statements) {
  guarded([&] { connection_->exec(statements); });
}

void Database::read_then_cache(const std::function<void()>& read, const std::function<void()>& cache) {
  if (in_transaction()) return read();
  const DeferredStop while_locked;
  execute("BEGIN");
  const std::unique_ptr<SQLite::Database, void (*)(SQLite::Database*)> ending(
      &*connection_, [](SQLite::Database* connection) { connection->tryExec("ROLLBACK"); });
  read();
  try {
    cache();
    execute("COMMIT");
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the next reader tries again
  }
}

void Database::refuse_as_damaged(const std::string& cause) const {
  throw InputError({path_}, "the results database is damaged (" + cause +
                                "). It was not changed. Restore a copy, try sqlite3's .recover, or move the file away "
                                "to start a new database");
}

void Database::explain(const SQLite::Exception& error) const {
  const int code = error.getErrorCode();
  if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB) refuse_as_damaged(error.what());
  const bool may_be_full = code == SQLITE_FULL || code == SQLITE_IOERR;
  throw std::runtime_error(path_ + ": " + error.what() + (may_be_full ? ". Is the disk full?" : ""));
}

bool Database::in_transaction() const { return sqlite3_get_autocommit(connection_->getHandle()) == 0; }

Database::Row& Database::prepared(const std::string& sql) {
  return statements_.try_emplace(sql, *connection_, sql).first->second;
}

}  // namespace ahc
