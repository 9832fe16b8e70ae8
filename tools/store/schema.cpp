// The tables and their version.

#include "store/database.hpp"
#include "store/run_json.hpp"
#include "support/format.hpp"
#include "support/hash.hpp"

namespace ahc {
namespace {

constexpr int kApplicationId = 0x41484321;  // "AHC!"

// A database of any released version must open whole: raise this only together with a migration and a new fixture.
constexpr int kSchemaVersion = 4;

// Key columns come first, in the key's order: SQLite 3.40's quick_check reports false damage otherwise.
constexpr const char* kTablesOfVersion1 = R"sql(
CREATE TABLE blobs (hash TEXT PRIMARY KEY, content BLOB NOT NULL);

CREATE TABLE cases (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  problem TEXT NOT NULL, tools TEXT NOT NULL, input_hash TEXT NOT NULL, features TEXT NOT NULL,
  UNIQUE (problem, tools, input_hash));

CREATE TABLE seeds (
  generator TEXT NOT NULL, seed INTEGER NOT NULL, case_id INTEGER NOT NULL,
  PRIMARY KEY (generator, seed, case_id)) WITHOUT ROWID;

CREATE TABLE runs (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  name TEXT NOT NULL UNIQUE, problem TEXT NOT NULL, tools TEXT NOT NULL, objective TEXT NOT NULL,
  created INTEGER NOT NULL, comment TEXT NOT NULL, counts_for_best INTEGER NOT NULL, origin TEXT NOT NULL,
  solver TEXT NOT NULL, conditions TEXT NOT NULL, planned INTEGER NOT NULL);

CREATE TABLE run_files (
  run_id INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
  role TEXT NOT NULL, path TEXT NOT NULL, executable INTEGER NOT NULL, hash TEXT NOT NULL,
  PRIMARY KEY (run_id, role, path)) WITHOUT ROWID;

CREATE TABLE results (
  run_id INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
  position INTEGER NOT NULL, case_id INTEGER NOT NULL, seed INTEGER, file TEXT NOT NULL,
  verdict TEXT, score INTEGER, wall_ms REAL, cpu_ms REAL, peak_kib INTEGER, message TEXT, host TEXT, reported TEXT,
  PRIMARY KEY (run_id, position)) WITHOUT ROWID;

CREATE TABLE outputs (
  run_id INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
  position INTEGER NOT NULL, answer BLOB NOT NULL, errors BLOB NOT NULL,
  PRIMARY KEY (run_id, position));
)sql";

constexpr const char* kTablesOfVersion2 = R"sql(
CREATE TABLE snapshots (hash TEXT PRIMARY KEY, recipe TEXT NOT NULL) WITHOUT ROWID;

CREATE TABLE snapshot_files (
  snapshot TEXT NOT NULL REFERENCES snapshots ON DELETE CASCADE,
  role TEXT NOT NULL, path TEXT NOT NULL, executable INTEGER NOT NULL, hash TEXT NOT NULL,
  PRIMARY KEY (snapshot, role, path)) WITHOUT ROWID;

CREATE TABLE run_snapshots (run_id INTEGER PRIMARY KEY REFERENCES runs ON DELETE CASCADE, snapshot TEXT NOT NULL);
)sql";

// Whoever changes a run's results, its sheet goes, and is made again when it is next needed.
constexpr const char* kTablesOfVersion3 = R"sql(
CREATE TABLE bundled_runs (run_id INTEGER PRIMARY KEY REFERENCES runs ON DELETE CASCADE);

CREATE TABLE feature_sources (case_id INTEGER PRIMARY KEY REFERENCES cases ON DELETE CASCADE, fingerprint TEXT NOT NULL);

CREATE TABLE score_sheets (
  run_id INTEGER PRIMARY KEY REFERENCES runs ON DELETE CASCADE, totals TEXT NOT NULL, scores BLOB NOT NULL);

CREATE TRIGGER result_added AFTER INSERT ON results BEGIN DELETE FROM score_sheets WHERE run_id = new.run_id; END;
CREATE TRIGGER result_changed AFTER UPDATE ON results BEGIN DELETE FROM score_sheets WHERE run_id = old.run_id; END;
CREATE TRIGGER result_removed AFTER DELETE ON results BEGIN DELETE FROM score_sheets WHERE run_id = old.run_id; END;
)sql";

constexpr const char* kTablesOfVersion4 = R"sql(
CREATE TABLE run_solvers (
  run_id INTEGER PRIMARY KEY REFERENCES runs ON DELETE CASCADE, settings TEXT NOT NULL, solver_id INTEGER NOT NULL);
CREATE INDEX run_solvers_by_settings ON run_solvers (settings);

CREATE TABLE completed_conditions (run_id INTEGER PRIMARY KEY REFERENCES runs ON DELETE CASCADE, completed TEXT NOT NULL);

CREATE TABLE title_grants (
  id INTEGER PRIMARY KEY, run_id INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
  tools TEXT NOT NULL, newest_run INTEGER NOT NULL, by_hand INTEGER NOT NULL);

CREATE TABLE tool_versions (version TEXT PRIMARY KEY, fingerprint TEXT NOT NULL) WITHOUT ROWID;

CREATE TABLE tool_messages (
  run_id INTEGER NOT NULL, position INTEGER NOT NULL, messages BLOB NOT NULL,
  PRIMARY KEY (run_id, position), FOREIGN KEY (run_id, position) REFERENCES outputs ON DELETE CASCADE);

CREATE TABLE tool_probes (
  run_id INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE, position INTEGER NOT NULL, outcome TEXT NOT NULL,
  PRIMARY KEY (run_id, position)) WITHOUT ROWID;

DELETE FROM score_sheets;
)sql";

// Runs with the same files get one snapshot.
void migrate_to_version_2(Database& database) {
  database.execute_script(kTablesOfVersion2);
  std::map<std::int64_t, std::string> snapshots;
  database.each_row("SELECT run_id, role || executable || hash || path FROM run_files ORDER BY run_id, role, path",
                    [&](Database::Row& row) {
                      std::string& hash = snapshots[row.getColumn(0).getInt64()];
                      hash = content_hash(hash + row.getColumn(1).getString());
                    });
  for (const auto& [run, hash] : snapshots) database.execute("INSERT INTO run_snapshots VALUES (?, ?)", run, hash);
  database.execute_script(R"sql(
    INSERT INTO snapshots SELECT DISTINCT snapshot, '{}' FROM run_snapshots;
    INSERT OR IGNORE INTO snapshot_files
      SELECT snapshot, role, path, executable, hash FROM run_files JOIN run_snapshots USING (run_id);
    DROP TABLE run_files)sql");
}

// Older runs have one solver only if they have one snapshot.
void migrate_to_version_4(Database& database) {
  database.execute_script(kTablesOfVersion4);
  std::map<std::string, RunId> first_runs;
  const auto add = [&](Database::Row& row) {
    const Run run{.id = row.getColumn(0).getInt64(),
                  .problem = {row.getColumn(1).getString(), ""},
                  .origin = row.getColumn(2).getString(),
                  .solver = nlohmann::json::parse(row.getColumn(3).getString())};
    const std::string settings = settings_hash(run);
    const RunId first = first_runs.try_emplace(settings + row.getColumn(4).getString(), run.id).first->second;
    database.execute("INSERT INTO run_solvers VALUES (?, ?, ?)", run.id, settings, first);
  };
  database.each_row(
      "SELECT id, problem, origin, solver, snapshot FROM runs LEFT JOIN run_snapshots ON run_id = id ORDER BY id", add);
}

// A new database takes the same steps as an old one, so the two cannot differ.
void bring_up_to_date(Database& database, std::int64_t version) {
  if (version == 0) database.execute_script("PRAGMA auto_vacuum = INCREMENTAL; PRAGMA journal_mode = WAL");
  database.transaction([&] {
    if (version < 1) database.execute_script(kTablesOfVersion1);
    if (version < 2) migrate_to_version_2(database);
    if (version < 3) database.execute_script(kTablesOfVersion3);
    if (version < 4) migrate_to_version_4(database);
    database.execute_script(
        fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}", kApplicationId, kSchemaVersion));
  });
}

// Checking a large file would slow every command; there, damage shows when its page is read.
void check_pages_if_few(Database& database) {
  constexpr std::size_t kLargestChecked = 16 * kMebibyte;
  if (database.size_in_bytes() <= kLargestChecked && database.text("PRAGMA quick_check(1)") != "ok") {
    database.refuse_as_damaged("it fails SQLite's own check");
  }
}

}  // namespace

void prepare_schema(Database& database, bool checks_pages) {
  const std::int64_t version = database.integer("PRAGMA user_version").value_or(0);
  const bool is_new = version == 0 && database.integer("SELECT count(*) FROM sqlite_master") == 0;
  if (!is_new && database.integer("PRAGMA application_id") != kApplicationId) {
    throw InputError({database.path()},
                     "this database was not made by ahc. It was not changed. Move it to another place");
  }
  if (version > kSchemaVersion) {
    throw InputError({database.path()}, fmt::format("this database has format version {}, but this ahc reads only up "
                                                    "to version {}. It was not changed. Update ahc",
                                                    version, kSchemaVersion));
  }
  if (checks_pages || version < kSchemaVersion) check_pages_if_few(database);
  if (version < kSchemaVersion) bring_up_to_date(database, version);
  // A commit then outlasts any end of the process without waiting for the disk. A power cut may lose the last few.
  database.execute_script("PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = FAST");
}

}  // namespace ahc
