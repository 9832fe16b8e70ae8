// Snapshots, and how the Store keeps each of them once.

#include "store/database.hpp"
#include "store/run_json.hpp"
#include "store/store.hpp"
#include "support/format.hpp"
#include "support/hash.hpp"
#include "support/json.hpp"

namespace ahc {
namespace {

// An older release kept no modes. Its `nearby` files may be ones that git ignores, so those are taken for private.
fs::perms usual_mode(FileRole role, bool is_executable) {
  using enum fs::perms;
  const fs::perms mode = is_executable ? kPlainMode | owner_exec | group_exec | others_exec : kPlainMode;
  return role == FileRole::kNearby ? mode & owner_all : mode;
}

// With the modes that the table of files does not imply.
std::string recipe_text(const Snapshot& snapshot) {
  nlohmann::json recipe = snapshot.recipe();
  for (const StoredFile& file : snapshot.files()) {
    if (file.mode != usual_mode(file.role, file.is_executable())) recipe["modes"][file.path] = file.mode;
  }
  return json_line(recipe);
}

}  // namespace

Snapshot::Snapshot(Recipe recipe, std::vector<StoredFile> files) : Snapshot(std::move(recipe), std::move(files), "") {
  std::set<std::string> lines;
  for (const StoredFile& file : files_) {
    lines.insert(fmt::format("{} {} {} {}", kFileRoleNames[file.role], static_cast<int>(file.mode),
                             content_hash(file.content), file.path));
  }
  hash_ = content_hash(fmt::format("{}\n{}", json_line(recipe_), fmt::join(lines, "\n")));
}

Snapshot::Snapshot(Recipe recipe, std::vector<StoredFile> files, std::string hash)
    : recipe_(std::move(recipe)), files_(std::move(files)), hash_(std::move(hash)) {}

void Store::put_snapshot(const Snapshot& snapshot) {
  const std::string& hash = snapshot.hash();
  if (database_->integer("SELECT 1 FROM snapshots WHERE hash = ?", hash)) return;
  database_->execute("INSERT INTO snapshots VALUES (?, ?)", hash, recipe_text(snapshot));
  for (const StoredFile& file : snapshot.files()) {
    database_->execute("INSERT OR IGNORE INTO snapshot_files VALUES (?, ?, ?, ?, ?)", hash, kFileRoleNames[file.role],
                       file.path, file.is_executable(), put_blob(file.content));
  }
}

// Files that only one side has do not matter. Neither does ahc.toml, which no solver reads, nor an empty data file,
// which is what a shell makes for `> log`. An edit of code that was not saved changes its key in `left_out`.
std::optional<RunId> Store::known_solver(const Run& run, const Snapshot* snapshot) {
  static const std::string kLatestOfSameSolver = R"sql(
    SELECT solver_id FROM run_solvers LEFT JOIN run_snapshots USING (run_id)
      LEFT JOIN snapshots old ON old.hash = snapshot LEFT JOIN snapshots new ON new.hash = ?2
    WHERE settings = ?1 AND (old.hash IS new.hash OR
      NOT EXISTS (SELECT 1 FROM snapshot_files a CROSS JOIN snapshot_files b USING (role, path)
                  WHERE a.snapshot = old.hash AND b.snapshot = new.hash AND a.hash != b.hash
                    AND path != 'ahc.toml' AND NOT (role = 'source' AND ?3 IN (a.hash, b.hash)))
      AND (json_extract(new.recipe, '$.built_program') != '' AND
           json_extract(old.recipe, '$.code_hash') = json_extract(new.recipe, '$.code_hash') OR
           NOT EXISTS (SELECT value FROM json_each(old.recipe, '$.left_out')
                       EXCEPT SELECT value FROM json_each(new.recipe, '$.left_out'))))
    ORDER BY old.hash IS new.hash DESC, run_id DESC LIMIT 1)sql";
  std::optional<RunId> solver;
  database_->transaction([&] {
    if (snapshot != nullptr) put_snapshot(*snapshot);
    solver = database_->integer(kLatestOfSameSolver, settings_hash(run), snapshot != nullptr ? snapshot->hash() : "",
                                content_hash(""));
  });
  return solver;
}

bool Store::has_files_of(const Run& run, const Snapshot& snapshot) const {
  return std::ranges::all_of(snapshot.files(), [&](const StoredFile& file) {
    const std::optional<std::string> hash = database_->text(
        "SELECT hash FROM run_snapshots JOIN snapshot_files USING (snapshot) WHERE run_id = ? AND role = ? AND path = "
        "?",
        run.id, kFileRoleNames[file.role], file.path);
    const bool is_essential = file.role == FileRole::kFrozen || file.role == FileRole::kLibrary ||
                              std::ranges::count(snapshot.recipe().compiled, file.path) > 0;
    return hash == content_hash(file.content) || (!is_essential && (file.role != FileRole::kModule || !hash));
  });
}

FrozenSolver Store::solver_of(const Run& run) const {
  const std::string hash = database_->text("SELECT snapshot FROM run_snapshots WHERE run_id = ?", run.id).value_or("");
  if (auto loaded = snapshots_in_use_[hash].lock()) return {run.solver, std::move(loaded)};
  nlohmann::json recipe = Recipe{};  // for the fields that an older release did not write
  recipe.update(
      nlohmann::json::parse(database_->text("SELECT recipe FROM snapshots WHERE hash = ?", hash).value_or("{}")));
  const nlohmann::json modes = recipe.value("modes", nlohmann::json::object());
  const auto file_in = [&](Database::Row& row) {
    const FileRole role = kFileRoleNames.parse(row.getColumn(0).getText());
    const std::string path = row.getColumn(1).getString();
    return StoredFile{role, path, modes.value(path, usual_mode(role, row.getColumn(2).getInt() != 0)),
                      row.getColumn(3).getString()};
  };
  std::vector<StoredFile> files = database_->select(
      "SELECT role, path, executable, content FROM snapshot_files JOIN blobs USING (hash) WHERE snapshot = ?", file_in,
      hash);
  const auto snapshot = std::make_shared<const Snapshot>(Snapshot(recipe, std::move(files), hash));
  snapshots_in_use_[hash] = snapshot;
  return {run.solver, snapshot};
}

}  // namespace ahc
