// Opening the database, and its cases.
#include "store/store.hpp"

#include <sys/file.h>

#include "store/file_guard.hpp"
#include "support/hash.hpp"
#include "support/json.hpp"
#include "support/terminal.hpp"

namespace ahc {
namespace {

constexpr const char* kNoteFeatureSource = "INSERT OR REPLACE INTO feature_sources VALUES (?, ?)";

std::string expect_case(const std::optional<std::string>& column) {
  if (!column)
    throw std::runtime_error("a case is no longer in the results database. Another command may have removed its run");
  return *column;
}

}  // namespace

Store::Store(const fs::path& path, IfMissing if_missing, Use use) {
  const bool is_on_disk = if_missing == IfMissing::kCreate || fs::exists(path);
  const DeferredStop while_locked;
  Descriptor folder;
  bool is_only_user = false;
  if (is_on_disk) {
    if (use == Use::kWork) make_results_folder(path.parent_path());
    users_lock_ = Descriptor::open(path.native() + "-users", O_RDONLY | O_CREAT);
    is_only_user = flock(users_lock_.number(), LOCK_EX | LOCK_NB) == 0;
    flock(users_lock_.number(), LOCK_SH);
    // SQLite does not wait for another process while it turns a new file to WAL mode, so openings take turns.
    folder = Descriptor::open(path.parent_path(), O_RDONLY);
    flock(folder.number(), LOCK_EX);
    Descriptor::try_create_private(path);  // SQLite gives its log the same mode
    for (const char* suffix : {"", "-wal", "-shm", "-users"}) keep_from_others(path.native() + suffix);
  }
  database_ = std::make_unique<Database>(is_on_disk ? path : ":memory:", SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE);
  prepare_schema(*database_, /*checks_pages=*/use == Use::kWork);
  if (use == Use::kWatch) database_->execute("PRAGMA query_only = ON");
  if (is_on_disk) guard_ = std::make_unique<FileGuard>(*database_, is_only_user);
}

Store::Store(Store&& other) noexcept = default;
Store::~Store() = default;

void Store::transaction(const std::function<void()>& work) { database_->transaction(work); }

void Store::require_in_place() const {
  if (guard_) guard_->require_in_place();
}

std::string Store::put_blob(const std::string& content) {
  std::string hash = content_hash(content);
  if (!database_->integer("SELECT 1 FROM blobs WHERE hash = ?", hash)) {
    database_->execute("INSERT INTO blobs VALUES (?, ?)", hash, Blob{content});
  }
  return hash;
}

CaseId Store::add_case(const ProblemKey& problem, const std::string& input, const Features& features,
                       const std::string& source) {
  CaseId id = 0;
  database_->transaction([&] {
    id = *database_->integer(
        "INSERT INTO cases (problem, tools, input_hash, features) VALUES (?, ?, ?, ?) "
        "ON CONFLICT DO UPDATE SET features = json_patch(features, excluded.features) RETURNING id",
        problem.name, problem.tools, put_blob(input), json_line(features));
    if (!source.empty()) database_->execute(kNoteFeatureSource, id, source);
  });
  return id;
}

void Store::remember_seed(const std::string& generator, Seed seed, CaseId id) {
  database_->execute("INSERT OR IGNORE INTO seeds VALUES (?, ?, ?)", generator, seed, id);
}

std::optional<CaseId> Store::case_of_seed(const ProblemKey& problem, const std::string& generator, Seed seed) const {
  return database_->integer(
      "SELECT id FROM seeds CROSS JOIN cases ON id = case_id "
      "WHERE generator = ? AND seed = ? AND problem = ? AND tools = ?",
      generator, seed, problem.name, problem.tools);
}

void Store::forget_seeds(const ProblemKey& problem) {
  database_->execute("DELETE FROM seeds WHERE case_id IN (SELECT id FROM cases WHERE problem = ? AND tools = ?)",
                     problem.name, problem.tools);
}

std::string Store::first_probe(RunPosition answer, const std::string& outcome) {
  return database_
      ->text("INSERT INTO tool_probes VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET outcome = outcome RETURNING outcome",
             answer.first, answer.second, outcome)
      .value();
}

bool Store::has_probe(RunPosition answer) const {
  return database_->integer("SELECT 1 FROM tool_probes WHERE run_id = ? AND position = ?", answer.first,
                            answer.second) == 1;
}

KeyValues Store::tool_versions() const {
  KeyValues versions;
  database_->each_row("SELECT version, fingerprint FROM tool_versions", [&](Database::Row& row) {
    versions[row.getColumn(0).getString()] = row.getColumn(1).getString();
  });
  return versions;
}

void Store::remember_tool_versions(const KeyValues& versions) {
  database_->transaction([&] {
    for (const auto& [version, fingerprint] : versions)
      database_->execute("INSERT OR IGNORE INTO tool_versions VALUES (?, ?)", version, fingerprint);
  });
}

std::string Store::input(CaseId id) const {
  return expect_case(database_->text("SELECT content FROM cases JOIN blobs ON hash = input_hash WHERE id = ?", id));
}

Features Store::features(CaseId id, const FeatureReader& reader) const {
  Features features =
      nlohmann::json::parse(expect_case(database_->text("SELECT features FROM cases WHERE id = ?", id)));
  const auto source = [&] { return database_->text("SELECT fingerprint FROM feature_sources WHERE case_id = ?", id); };
  if (reader.fingerprint.empty() || reader.fingerprint == source()) return features;
  try {
    for (const auto& [name, value] : reader.read({"a stored input", input(id)})) features[name] = value;
  } catch (const InputError& error) {
    if (!std::exchange(has_warned_of_features_, true))
      warn(std::string("the features in ahc.toml cannot be read, so the stored ones are used: ") + error.what());
    return features;
  }
  // The read is repeated on purpose: a transaction that has read does not wait for a writer.
  database_->read_then_cache(source, [&] {
    database_->execute("UPDATE cases SET features = ? WHERE id = ?", json_line(features), id);
    database_->execute(kNoteFeatureSource, id, reader.fingerprint);
  });
  return features;
}

}  // namespace ahc
