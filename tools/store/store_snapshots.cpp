// Snapshots, and how the Store keeps each of them once.
#include <algorithm>
#include <set>
#include <utility>

#include "store/database.hpp"
#include "store/run_json.hpp"
#include "store/store.hpp"
#include "support/format.hpp"
#include "support/hash.hpp"
#include "support/json.hpp"

namespace ahc {

Snapshot::Snapshot(Recipe recipe, std::vector<StoredFile> files) : Snapshot(std::move(recipe), std::move(files), "") {
  std::set<std::string> lines;
  for (const StoredFile& file : files_) {
    lines.insert(fmt::format("{} {} {} {}", kFileRoleNames[file.role], file.is_executable, content_hash(file.content),
                             file.path));
  }
  hash_ = content_hash(fmt::format("{}\n{}", json_line(recipe_), fmt::join(lines, "\n")));
}

Snapshot::Snapshot(Recipe recipe, std::vector<StoredFile> files, std::string hash)
    : recipe_(std::move(recipe)), files_(std::move(files)), hash_(std::move(hash)) {}

void Store::put_snapshot(RunId run, const Snapshot& snapshot) {
  const std::string& hash = snapshot.hash();
  if (!database_->integer("SELECT 1 FROM snapshots WHERE hash = ?", hash)) {
    database_->execute("INSERT INTO snapshots VALUES (?, ?)", hash, json_line(snapshot.recipe()));
    for (const StoredFile& file : snapshot.files()) {
      database_->execute("INSERT OR IGNORE INTO snapshot_files VALUES (?, ?, ?, ?, ?)", hash, kFileRoleNames[file.role],
                         file.path, file.is_executable, put_blob(file.content));
    }
  }
  database_->execute("INSERT INTO run_snapshots VALUES (?, ?)", run, hash);
}

bool Store::has_files_of(const Run& run, const Snapshot& snapshot) const {
  return std::ranges::all_of(snapshot.files(), [&](const StoredFile& file) {
    return file.role == FileRole::kNearby ||
           database_->text(
               "SELECT hash FROM run_snapshots JOIN snapshot_files USING (snapshot) "
               "WHERE run_id = ? AND role = ? AND path = ?",
               run.id, kFileRoleNames[file.role], file.path) == content_hash(file.content);
  });
}

FrozenSolver Store::solver_of(const Run& run) const {
  const std::string hash = database_->text("SELECT snapshot FROM run_snapshots WHERE run_id = ?", run.id).value_or("");
  if (auto loaded = snapshots_in_use_[hash].lock()) return {run.solver, std::move(loaded)};
  std::vector<StoredFile> files;
  const auto add_file = [&](Database::Row& row) {
    files.push_back({kFileRoleNames.parse(row.getColumn(0).getText()), row.getColumn(1).getString(),
                     row.getColumn(2).getInt() != 0, row.getColumn(3).getString()});
  };
  database_->each_row(
      "SELECT role, path, executable, content FROM snapshot_files JOIN blobs USING (hash) WHERE snapshot = ?", add_file,
      hash);
  const std::string recipe = database_->text("SELECT recipe FROM snapshots WHERE hash = ?", hash).value_or("{}");
  const auto snapshot =
      std::make_shared<const Snapshot>(Snapshot(nlohmann::json::parse(recipe), std::move(files), hash));
  snapshots_in_use_[hash] = snapshot;
  return {run.solver, snapshot};
}

}  // namespace ahc
