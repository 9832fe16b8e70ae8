// The Store's results. A run's whole plan is there from its start, as rows without a verdict.
#include "store/database.hpp"
#include "store/file_guard.hpp"
#include "store/store.hpp"
#include "support/json.hpp"

namespace ahc {
namespace {

// Columns are read by number, since looking up names would double the time of a large comparison.
class ResultRowReader {
 public:
  static constexpr const char* kSelect =
      "SELECT position, case_id, seed, file, verdict, score, wall_ms, cpu_ms, peak_kib, message, host, reported "
      "FROM results WHERE run_id = ? AND ";

  explicit ResultRowReader(Database::Row& row) : row_(row) {}

  Slot slot() { return {next().getInt64(), {next().getInt64(), nullable<Seed>(), next().getText()}}; }

  // Precondition: slot() was read.
  Result result() {
    Result result{kVerdictNames.parse(next().getText()),
                  nullable<Score>(),
                  {next().getDouble(), next().getDouble(), next().getInt64()},
                  next().getString(),
                  next().getText()};
    if (const SQLite::Column reported = next(); !reported.isNull()) {
      result.reported = nlohmann::json::parse(reported.getText());
    }
    return result;
  }

 private:
  SQLite::Column next() { return row_.getColumn(column_++); }

  template <class Integer>
  std::optional<Integer> nullable() {
    const SQLite::Column column = next();
    if (column.isNull()) return std::nullopt;
    return static_cast<Integer>(column.getInt64());
  }

  Database::Row& row_;
  int column_ = 0;
};

const std::string kIsUnfinished = "coalesce(verdict, 'IE') = 'IE'";

std::vector<Slot> slots_where(Database& database, RunId run, const std::string& condition) {
  std::vector<Slot> slots;
  const auto add = [&](Database::Row& row) { slots.push_back(ResultRowReader(row).slot()); };
  database.each_row(ResultRowReader::kSelect + condition + " ORDER BY position", add, run);
  return slots;
}

}  // namespace

void Store::record(RunId run, std::int64_t position, const Result& result, const Outputs& outputs) {
  const auto reported = result.reported.empty() ? std::nullopt : std::optional(json_line(result.reported));
  require_in_place();
  if (guard_) guard_->require_room_for(outputs.answer.size() + outputs.errors.size());
  database_->transaction([&] {
    if (!database_->integer("SELECT 1 FROM runs WHERE id = ?", run))
      throw DatabaseLost("the run was removed by another command, so its results are not saved");
    database_->execute(
        "UPDATE results SET (verdict, score, wall_ms, cpu_ms, peak_kib, message, host, reported) = "
        "(?, ?, ?, ?, ?, ?, ?, ?) WHERE run_id = ? AND position = ? AND " +
            kIsUnfinished,
        kVerdictNames[result.verdict], result.score, result.usage.wall_ms, result.usage.cpu_ms, result.usage.peak_kib,
        result.message, result.host, reported, run, position);
    database_->execute("INSERT OR REPLACE INTO outputs SELECT ?, ?, ?, ? WHERE changes() > 0", run, position,
                       Blob{outputs.answer}, Blob{outputs.errors});
  });
  if (guard_) guard_->accept_state();
}

std::vector<Slot> Store::plan(RunId run) const { return slots_where(*database_, run, "true"); }

std::vector<Slot> Store::unfinished(RunId run) const { return slots_where(*database_, run, kIsUnfinished); }

RunResults Store::results(const Run& run) const {
  RunResults results{run, {}};
  results.cases.reserve(run.planned);
  const auto add = [&](Database::Row& row) {
    ResultRowReader reader(row);
    results.cases.push_back({reader.slot(), reader.result()});
  };
  database_->each_row(ResultRowReader::kSelect + std::string("verdict IS NOT NULL ORDER BY position"), add, run.id);
  return results;
}

Outputs Store::outputs(const Run& run, std::int64_t position) const {
  std::optional<Outputs> outputs;
  const auto take = [&](Database::Row& row) { outputs = {row.getColumn(0).getString(), row.getColumn(1).getString()}; };
  database_->each_row("SELECT answer, errors FROM outputs WHERE run_id = ? AND position = ?", take, run.id, position);
  if (outputs) return *std::move(outputs);
  throw InputError(quote(run.name) +
                   " was pruned, so its answers were deleted. To run its solver again, use ahc batch --run");
}

bool Store::is_pruned(RunId run) const {
  return database_->integer(
             "SELECT (SELECT count(verdict) FROM results WHERE run_id = ?1) > (SELECT count(*) FROM outputs WHERE "
             "run_id = ?1)",
             run) == 1;
}

bool Store::has_outputs(RunId run, std::int64_t position) const {
  return database_->integer("SELECT 1 FROM outputs WHERE run_id = ? AND position = ?", run, position).has_value();
}

}  // namespace ahc
