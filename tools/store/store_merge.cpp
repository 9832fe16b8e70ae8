// Takes in the runs of another database.

#include "store/database.hpp"
#include "store/store.hpp"

namespace ahc {
namespace {

// ?1 is the run's id there, and ?2 its new id.
constexpr std::array kCopiesOfRun{
    "UPDATE main.runs SET (planned, solver) = (SELECT planned, solver FROM other.runs WHERE id = ?1) WHERE id = ?2",
    "INSERT INTO results SELECT ?2, position, new.id, seed, file, verdict, score, wall_ms, cpu_ms, peak_kib, message, "
    "host, reported FROM other.results JOIN other.cases old ON old.id = case_id "
    "JOIN main.cases new USING (problem, tools, input_hash) WHERE run_id = ?1",
    "INSERT INTO outputs SELECT ?2, position, answer, errors FROM other.outputs WHERE run_id = ?1",
    "INSERT INTO tool_messages SELECT ?2, position, messages FROM other.tool_messages WHERE run_id = ?1",
    "INSERT INTO tool_probes SELECT ?2, position, outcome FROM other.tool_probes WHERE run_id = ?1",
    "INSERT INTO run_snapshots SELECT ?2, snapshot FROM other.run_snapshots WHERE run_id = ?1",
    "INSERT INTO bundled_runs SELECT ?2 FROM other.bundled_runs WHERE run_id = ?1",
};

// A copy of this run that has all its results: from a merge that was cut off, or from a copy of the whole database.
constexpr const char* kTwinOfRun = R"sql(
  SELECT new.id FROM other.runs old JOIN main.runs new USING (created, problem, solver)
  WHERE old.id = ?1 AND new.id <= ?2 AND new.tools = old.tools AND NOT EXISTS (
    SELECT position, verdict, score, wall_ms FROM other.results WHERE run_id = old.id AND verdict IS NOT NULL
    EXCEPT SELECT position, verdict, score, wall_ms FROM main.results WHERE run_id = new.id))sql";

// The title of a problem that had runs here, up to the id ?5, is not given away.
constexpr const char* kCopyOfGrant = R"sql(
  INSERT INTO main.title_grants SELECT NULL, ?1, ?2, ?3, ?4 WHERE NOT EXISTS (
    SELECT 1 FROM main.runs earlier JOIN main.runs given USING (problem) WHERE given.id = ?1 AND earlier.id <= ?5))sql";

}  // namespace

void Store::merge(const fs::path& other, std::vector<Run> runs, const std::vector<TitleGrant>& grants) {
  database_->execute("ATTACH ? AS other", other.native());
  database_->transaction([&] {
    database_->execute_script(R"sql(
      INSERT OR IGNORE INTO blobs SELECT * FROM other.blobs;
      INSERT OR IGNORE INTO snapshots SELECT * FROM other.snapshots;
      INSERT OR IGNORE INTO snapshot_files SELECT * FROM other.snapshot_files;
      INSERT OR IGNORE INTO cases SELECT NULL, problem, tools, input_hash, features FROM other.cases)sql");
    const std::optional<RunId> newest = database_->integer("SELECT max(id) FROM main.runs");
    std::map<RunId, RunId> new_ids;
    std::map<RunId, RunId> new_solvers;
    for (Run& run : runs) {
      const Run old = run;
      if (const auto twin = database_->integer(kTwinOfRun, old.id, newest)) {
        new_ids[old.id] = *twin;
        new_solvers[old.solver_id] = *database_->integer("SELECT solver_id FROM run_solvers WHERE run_id = ?", twin);
        continue;
      }
      run.name = free_run_name(*this, run.name);
      run.solver_id = new_solvers[old.solver_id];
      if (old.original_id() != old.id)
        run.origin =
            Run{.id = new_ids.try_emplace(old.original_id(), -old.original_id()).first->second}.origin_of_results();
      create_run(run, {}, nullptr);
      if (new_solvers[old.solver_id] == 0) give_own_solver(new_solvers[old.solver_id] = run.id);
      new_ids[old.id] = run.id;
      for (const char* const copy : kCopiesOfRun) database_->execute(copy, old.id, run.id);
    }
    for (const TitleGrant& grant : grants) {
      database_->execute(kCopyOfGrant, new_ids.at(grant.run), grant.tools,
                         std::prev(new_ids.upper_bound(grant.newest))->second, grant.is_by_hand, newest);
    }
  });
  database_->execute("DETACH other");
}

}  // namespace ahc
