// The Store's results. A run's whole plan is there from its start, as rows without a verdict.
#include "store/database.hpp"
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

}  // namespace

void Store::record(RunId run, std::int64_t position, const Result& result, const Outputs& outputs) {
  const auto reported = result.reported.empty() ? std::nullopt : std::optional(json_line(result.reported));
  database_->transaction([&] {
    database_->execute(
        "UPDATE results SET (verdict, score, wall_ms, cpu_ms, peak_kib, message, host, reported) = "
        "(?, ?, ?, ?, ?, ?, ?, ?) WHERE run_id = ? AND position = ? AND " +
            kIsUnfinished,
        kVerdictNames[result.verdict], result.score, result.usage.wall_ms, result.usage.cpu_ms, result.usage.peak_kib,
        result.message, result.host, reported, run, position);
    database_->execute("INSERT OR REPLACE INTO outputs SELECT ?, ?, ?, ? WHERE changes() > 0", run, position,
                       Blob{outputs.answer}, Blob{outputs.errors});
  });
}

std::vector<Slot> Store::unfinished(RunId run) const {
  std::vector<Slot> slots;
  const auto add = [&](Database::Row& row) { slots.push_back(ResultRowReader(row).slot()); };
  database_->each_row(ResultRowReader::kSelect + kIsUnfinished + " ORDER BY position", add, run);
  return slots;
}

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

Outputs Store::outputs(RunId run, std::int64_t position) const {
  Outputs outputs;
  const auto take = [&](Database::Row& row) { outputs = {row.getColumn(0).getString(), row.getColumn(1).getString()}; };
  database_->each_row("SELECT answer, errors FROM outputs WHERE run_id = ? AND position = ?", take, run, position);
  return outputs;
}

BestScores Store::best_scores(const ProblemKey& problem, Objective objective) const {
  // Not GROUP BY, which would sort every row.
  BestScores bests;
  const auto consider = [&](Database::Row& row) {
    const Score score = row.getColumn(1).getInt64();
    Score& best = bests.try_emplace(row.getColumn(0).getInt64(), score).first->second;
    if (is_better(objective, score, best)) best = score;
  };
  database_->each_row(
      "SELECT case_id, score FROM runs CROSS JOIN results ON run_id = id "
      "WHERE problem = ? AND tools = ? AND counts_for_best AND score IS NOT NULL",
      consider, problem.name, problem.tools);
  return bests;
}

}  // namespace ahc
