// The Store's runs.
#include <fcntl.h>

#include <ctime>

#include "store/database.hpp"
#include "store/run_json.hpp"
#include "store/store.hpp"
#include "support/format.hpp"
#include "support/json.hpp"

namespace ahc {
namespace {

bool means_another_run(const std::string& name) {
  return name == "last" || name == "prev" || name == "best" || parse_integer<RunId>(name);
}

void refuse_name_in_use(Database& database, const Run& run) {
  if (database.integer("SELECT id FROM runs WHERE name = ? AND id != ?", run.name, run.id)) {
    throw InputError("the name " + quote(run.name) + " is in use. Choose another name, or remove that run with ahc rm");
  }
}

const std::string kSelectRuns =
    "SELECT runs.*, id IN bundled_runs AS bundled, coalesce(solver_id, id) AS solver_id, "
    "coalesce(completed, conditions) AS completed, snapshot FROM runs LEFT JOIN run_snapshots f ON f.run_id = id "
    "LEFT JOIN run_solvers s ON s.run_id = id LEFT JOIN completed_conditions c ON c.run_id = id ";

// A run's solver and conditions never change, and parsing them is most of the work.
Run run_from_row(Database::Row& row, std::span<const Run> read_before = {}) {
  const auto text = [&](const char* column) { return row.getColumn(column).getString(); };
  const auto integer = [&](const char* column) { return row.getColumn(column).getInt64(); };
  Run run{.id = integer("id"),
          .name = text("name"),
          .problem = {text("problem"), text("tools")},
          .objective = kObjectiveNames.parse(text("objective")),
          .created = integer("created"),
          .comment = text("comment"),
          .counts_for_best = integer("counts_for_best") != 0,
          .origin = text("origin"),
          .planned = static_cast<std::size_t>(integer("planned")),
          .is_bundled = integer("bundled") != 0,
          .solver_id = integer("solver_id"),
          .snapshot = text("snapshot")};
  const auto old = std::ranges::lower_bound(read_before, run.id, {}, &Run::id);
  const bool is_known = old != read_before.end() && old->is_same_as(run);
  run.solver = is_known ? old->solver : nlohmann::json::parse(text("solver")).get<SolverSpec>();
  run.conditions = is_known ? old->conditions : nlohmann::json::parse(text("completed")).get<Conditions>();
  return run;
}

}  // namespace

void Store::create_run(Run& run, std::span<const CaseRef> plan, const Snapshot* snapshot) {
  if (run.created == 0) run.created = std::time(nullptr);
  run.id = 0;
  run.planned = 0;
  run.is_bundled = false;
  run.snapshot = snapshot != nullptr ? snapshot->hash() : "";
  database_->transaction([&] {
    refuse_name_in_use(*database_, run);
    run.id = *database_->integer("INSERT INTO runs VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0) RETURNING id",
                                 run.name, run.problem.name, run.problem.tools, kObjectiveNames[run.objective],
                                 run.created, run.comment, run.counts_for_best, run.origin, json_line(run.solver),
                                 json_line(run.conditions));
    mark_as_running(run.id);
    if (run.solver_id == 0) run.solver_id = known_solver(run, snapshot).value_or(run.id);
    database_->execute("INSERT INTO run_solvers VALUES (?, ?, ?)", run.id, settings_hash(run), run.solver_id);
    if (snapshot != nullptr) database_->execute("INSERT INTO run_snapshots VALUES (?, ?)", run.id, run.snapshot);
    extend_run(run, plan);
  });
}

std::vector<Slot> Store::extend_run(Run& run, std::span<const CaseRef> more) {
  std::vector<Slot> slots;
  database_->transaction([&] {
    for (const CaseRef& input : more) {
      slots.push_back({static_cast<std::int64_t>(run.planned + slots.size()), input});
      database_->execute("INSERT INTO results (run_id, position, case_id, seed, file) VALUES (?, ?, ?, ?, ?)", run.id,
                         slots.back().position, input.id, input.seed, input.file);
    }
    database_->execute("UPDATE runs SET planned = planned + ? WHERE id = ?", more.size(), run.id);
  });
  run.planned += more.size();
  return slots;
}

void Store::update_labels(const Run& run) {
  database_->transaction([&] {
    refuse_name_in_use(*database_, run);
    database_->execute("UPDATE runs SET name = ?, comment = ?, counts_for_best = ? WHERE id = ?", run.name, run.comment,
                       run.counts_for_best, run.id);
  });
}

void Store::mark_as_bundled(RunId run) { database_->execute("INSERT OR IGNORE INTO bundled_runs VALUES (?)", run); }

void Store::complete_conditions(const Run& run) const {
  const auto update = [&] {
    database_->execute("INSERT INTO completed_conditions VALUES (?, ?)", run.id, json_line(run.conditions));
  };
  database_->read_then_cache([&] { has_run_named(run.name); }, update);
}

void Store::give_own_solver(RunId run) {
  database_->execute("UPDATE run_solvers SET solver_id = run_id WHERE run_id = ?", run);
}

void Store::grant_title(RunId run, const std::string& tools, bool is_by_hand) {
  database_->execute("INSERT INTO title_grants SELECT NULL, ?, ?, max(id), ? FROM runs", run, tools, is_by_hand);
}

void Store::move_title_grants(RunId from, const Run& to) {
  database_->execute("UPDATE title_grants SET run_id = ? WHERE run_id = ? AND tools = ?", to.id, from,
                     to.problem.tools);
}

std::vector<TitleGrant> Store::title_grants() const {
  return database_->select("SELECT run_id, tools, newest_run, by_hand FROM title_grants ORDER BY id",
                           [](Database::Row& row) {
                             return TitleGrant{row.getColumn(0).getInt64(), row.getColumn(1).getString(),
                                               row.getColumn(2).getInt64(), row.getColumn(3).getInt() != 0};
                           });
}

const Descriptor& Store::running_locks() const {
  if (guard_ && !running_locks_.is_open()) {
    running_locks_ = Descriptor::try_open(database_->path() + "-running", O_RDWR | O_CREAT);
    keep_from_others(database_->path() + "-running");
  }
  return running_locks_;
}

void Store::mark_as_running(RunId run) { try_lock_byte(running_locks(), run, /*is_shared=*/true); }

bool Store::is_running(RunId run) const { return holder_of_byte(running_locks(), run).has_value(); }

std::vector<Run> Store::runs() const {
  return filtered(runs_and_tables_of_bests(), std::not_fn(&Run::is_table_of_bests));
}

std::vector<Run> Store::runs_and_tables_of_bests(std::span<const Run> read_before) const {
  return database_->select(kSelectRuns + "ORDER BY id",
                           [&](Database::Row& row) { return run_from_row(row, read_before); });
}

std::vector<Run> Store::runs_of_origin(const std::string& origin) const {
  const auto read = [](Database::Row& row) { return run_from_row(row); };
  return database_->select(kSelectRuns + "WHERE origin = ? ORDER BY id", read, origin);
}

bool Store::has_run_named(const std::string& name) const {
  return database_->integer("SELECT id FROM runs WHERE name = ?", name).has_value();
}

void check_run_name(const std::string& name) {
  constexpr std::size_t kLongestName = 200;
  if (means_another_run(name))
    throw InputError("a run cannot be named " + quote(name) + ", because that name means another run");
  if (name.empty() || name.size() > kLongestName || printable(name) != name) {
    throw InputError(
        fmt::format("a run's name must be 1 to {} bytes of printable UTF-8, not {}", kLongestName, quote(name)));
  }
}

std::string free_run_name(const Store& store, const std::string& wanted) {
  const std::string stem = means_another_run(wanted) || wanted.empty() ? "run-" + wanted : printable(wanted);
  std::string name = stem;
  for (int number = 2; store.has_run_named(name); ++number) name = fmt::format("{}-{}", stem, number);
  return name;
}

}  // namespace ahc
