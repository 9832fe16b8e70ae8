// A SQLite connection with cached statements, typed binding, and errors that name the file. Internal to store/.
// One thread at a time may use it.
#pragma once

#include <SQLiteCpp/SQLiteCpp.h>
#include <sqlite3.h>

#include <concepts>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>

#include "support/locks.hpp"

namespace ahc {

struct Blob {
  std::string_view bytes;
};

class Database {
 public:
  using Row = SQLite::Statement;

  Database(const std::string& path, int open_flags) : path_(path) {
    constexpr int kWaitForOtherWritersMs = 120'000;
    guarded([&] { connection_.emplace(path, open_flags | SQLITE_OPEN_NOMUTEX, kWaitForOtherWritersMs); });
  }

  // Calls `visit` with each row. `visit` must not run the same SQL.
  void each_row(const std::string& sql, auto visit, const auto&... values) {
    guarded([&] {
      const std::unique_ptr<Row, void (*)(Row*)> statement(&prepared(sql), [](Row* done) { done->tryReset(); });
      [[maybe_unused]] int index = 0;
      (bind(*statement, ++index, values), ...);
      while (statement->executeStep()) visit(*statement);
    });
  }

  void execute(const std::string& sql, const auto&... values) {
    each_row(sql, [](Row&) {}, values...);
  }

  // What `convert` makes of each row.
  template <class Convert>
  auto select(const std::string& sql, Convert convert, const auto&... values) {
    std::vector<std::invoke_result_t<Convert, Row&>> results;
    each_row(sql, [&](Row& row) { results.push_back(convert(row)); }, values...);
    return results;
  }

  // The first column of the last row.
  std::optional<std::int64_t> integer(const std::string& sql, const auto&... values) {
    std::optional<std::int64_t> result;
    each_row(sql, [&](Row& row) { result = row.getColumn(0).getInt64(); }, values...);
    return result;
  }

  std::optional<std::string> text(const std::string& sql, const auto&... values) {
    std::optional<std::string> result;
    each_row(sql, [&](Row& row) { result = row.getColumn(0).getString(); }, values...);
    return result;
  }

  void execute_script(const std::string& statements) {
    guarded([&] { connection_->exec(statements); });
  }

  // All of `work` or none of it; inside another transaction it is part of that one.
  // The write lock is taken first: waiting for it later, with a read begun, can fail at once.
  void transaction(const auto& work) {
    if (in_transaction()) return work();
    const DeferredStop while_locked;
    execute("BEGIN IMMEDIATE");
    try {
      work();
      execute("COMMIT");
    } catch (...) {
      connection_->tryExec("ROLLBACK");
      throw;
    }
  }

  // Runs `cache` on the state that `read` saw, or not at all: it never waits for a writer, and may fail in silence.
  void read_then_cache(const std::function<void()>& read, const std::function<void()>& cache) {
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

  [[noreturn]] void refuse_as_damaged(const std::string& cause) const {
    throw InputError({path_},
                     "the results database is damaged (" + cause +
                         "). It was not changed. Restore a copy, try sqlite3's .recover, or move the file away "
                         "to start a new database");
  }

  std::uintmax_t size_in_bytes() {
    return *integer("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size");
  }

  SQLite::Database& connection() { return *connection_; }
  const std::string& path() const { return path_; }

 private:
  void guarded(auto action) {
    const DeferredStop while_locked;
    try {
      action();
    } catch (const SQLite::Exception& error) {
      const int code = error.getErrorCode();
      if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB) refuse_as_damaged(error.what());
      const bool may_be_full = code == SQLITE_FULL || code == SQLITE_IOERR;
      throw std::runtime_error(path_ + ": " + error.what() + (may_be_full ? ". Is the disk full?" : ""));
    }
  }

  bool in_transaction() const { return sqlite3_get_autocommit(connection_->getHandle()) == 0; }
  Row& prepared(const std::string& sql) { return statements_.try_emplace(sql, *connection_, sql).first->second; }

  static void bind(Row& row, int index, const std::string& text) { row.bindNoCopy(index, text); }
  static void bind(Row& row, int index, double number) { row.bind(index, number); }
  static void bind(Row& row, int index, Blob blob) {
    row.bindNoCopy(index, blob.bytes.empty() ? "" : blob.bytes.data(), static_cast<int>(blob.bytes.size()));
  }
  // SQLite's integers are signed, so a seed from 2^63 up is stored as the negative number with the same bits.
  static void bind(Row& row, int index, std::integral auto number) {
    row.bind(index, static_cast<std::int64_t>(number));
  }
  template <class Value>
  static void bind(Row& row, int index, const std::optional<Value>& value) {
    value ? bind(row, index, *value) : row.bind(index);
  }

  std::string path_;
  std::optional<SQLite::Database> connection_;
  std::map<std::string, Row> statements_;
};

// Creates the tables in an empty database, or converts an older one. Refuses one that is damaged, foreign or newer.
void prepare_schema(Database& database, bool checks_pages);

}  // namespace ahc
