// The Store's results, and their score sheets. A run's whole plan is there from its start, as rows without a verdict.
#include <boost/crc.hpp>
#include <cstring>

#include "store/file_guard.hpp"
#include "store/run_json.hpp"
#include "support/json.hpp"

namespace ahc {
namespace {

// Columns are read by number, since looking up names would double the time of a large comparison.
enum Column : std::uint8_t {
  kPosition,
  kCase,
  kSeed,
  kFile,
  kVerdict,
  kScore,
  kWall,
  kCpu,
  kPeak,
  kMessage,
  kHost,
  kReported
};

std::string select_results(const std::string& condition) {
  return "SELECT position, case_id, seed, file, verdict, score, wall_ms, cpu_ms, peak_kib, message, host, reported "
         "FROM results WHERE run_id = ? AND " +
         condition + " ORDER BY position";
}

const std::string kIsUnfinished = "coalesce(verdict, 'IE') = 'IE'";

template <class Integer>
std::optional<Integer> nullable(const SQLite::Column& column) {
  return column.isNull() ? std::nullopt : std::optional(static_cast<Integer>(column.getInt64()));
}

Slot slot_in(Database::Row& row) {
  return {row.getColumn(kPosition).getInt64(),
          {row.getColumn(kCase).getInt64(), nullable<Seed>(row.getColumn(kSeed)), row.getColumn(kFile).getText()}};
}

ReportedValues reported_in(const SQLite::Column& column) {
  ReportedValues values;
  if (column.isNull()) return values;
  const auto object = nlohmann::ordered_json::parse(column.getText());
  for (const auto& [name, value] : object.items()) values.emplace_back(name, value.get<std::string>());
  return values;
}

Result result_in(Database::Row& row) {
  return {kVerdictNames.parse(row.getColumn(kVerdict).getText()),
          nullable<Score>(row.getColumn(kScore)),
          {row.getColumn(kWall).getDouble(), row.getColumn(kCpu).getDouble(), row.getColumn(kPeak).getInt64()},
          row.getColumn(kMessage).getString(),
          row.getColumn(kHost).getText(),
          reported_in(row.getColumn(kReported))};
}

}  // namespace

void Store::record(RunId run, std::int64_t position, const Result& result, const Outputs& outputs) {
  const auto reported =
      result.reported.empty() ? std::nullopt : std::optional(ordered_json_line(ordered_object(result.reported)));
  require_in_place();
  if (guard_) guard_->require_room_for(outputs.answer.size() + outputs.errors.size() + outputs.messages.size());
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
    if (outputs.messages.empty()) return;
    database_->execute("INSERT INTO tool_messages SELECT ?, ?, ? WHERE changes() > 0", run, position,
                       Blob{outputs.messages});
  });
  if (guard_) guard_->accept_state();
}

std::vector<Slot> Store::plan(RunId run) const { return database_->select(select_results("true"), slot_in, run); }

std::vector<Slot> Store::unfinished(RunId run) const {
  return database_->select(select_results(kIsUnfinished), slot_in, run);
}

RunResults Store::results(const Run& run) const {
  RunResults results{run, {}};
  results.cases.reserve(run.planned);
  const auto add = [&](Database::Row& row) { results.cases.push_back({slot_in(row), result_in(row)}); };
  database_->each_row(select_results("verdict IS NOT NULL"), add, run.id);
  return results;
}

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Mean, sum, count)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SheetTotals, unscored, late, wall_ms, slowest_ms, peak_kib, reported, reported_order)

static_assert(std::has_unique_object_representations_v<CaseScore> && sizeof(CaseScore) == 24);

std::uint32_t short_name_of(const CaseRef& input) {
  const std::string text = input.description();
  return boost::crc<32, 0x04C11DB7, 0, 0, true, true>(text.data(), text.size());
}

CaseScore::CaseScore(const Result& result, const Slot& slot)
    : id(static_cast<std::uint32_t>(slot.input.id)),
      name(short_name_of(slot.input)),
      points(result.score.value_or(0)),
      position(static_cast<std::uint32_t>(slot.position)),
      host(boost::crc<16, 0x8005, 0, 0, true, true>(result.host.data(), result.host.size())),
      verdict(result.verdict),
      has_score(result.score.has_value()) {}

void ScoreSheet::add(const CaseResult& entry, const Limits& limits) {
  constexpr double kLargestSummed = 1e300;  // solvers print the largest double for "none yet", and a sum would overflow
  const Result& result = entry.result;
  if (!result.is_judged()) {
    totals.unscored.push_back(entry.input.id);
    return;
  }
  cases.emplace_back(result, entry);
  totals.late += result.is_late(limits);
  totals.wall_ms.add(result.usage.wall_ms);
  totals.slowest_ms = std::max(totals.slowest_ms, result.usage.wall_ms);
  totals.peak_kib = std::max(totals.peak_kib, result.usage.peak_kib);
  for (const auto& [name, text] : result.reported) {
    const std::optional<double> number = parse_real(text);
    if (!number || std::abs(*number) >= kLargestSummed) continue;
    const auto [mean, is_new] = totals.reported.try_emplace(name);
    if (is_new) totals.reported_order.push_back(name);
    mean->second.add(number);
  }
}

std::size_t ScoreSheet::accepted() const { return std::ranges::count(cases, Verdict::kAccepted, &CaseScore::verdict); }

ScoreSheet Store::score_sheet(const Run& run) const {
  std::optional<ScoreSheet> sheet;
  const auto unpack = [&](Database::Row& row) {
    const SQLite::Column scores = row.getColumn(1);
    sheet = {std::vector(scores.getBytes() / sizeof(CaseScore), CaseScore()),
             nlohmann::json::parse(row.getColumn(0).getText())};
    if (!sheet->cases.empty()) std::memcpy(sheet->cases.data(), scores.getBlob(), std::span(sheet->cases).size_bytes());
  };
  database_->each_row("SELECT totals, scores FROM score_sheets WHERE run_id = ?", unpack, run.id);
  if (sheet) return *std::move(sheet);

  sheet.emplace();
  database_->read_then_cache(
      [&] {
        for (const CaseResult& entry : results(run).cases) sheet->add(entry, run.conditions.limits);
      },
      [&] {
        const Blob scores{{reinterpret_cast<const char*>(sheet->cases.data()), std::span(sheet->cases).size_bytes()}};
        database_->execute("INSERT INTO score_sheets VALUES (?, ?, ?)", run.id, json_line(sheet->totals), scores);
      });
  return *std::move(sheet);
}

Outputs Store::outputs(const Run& run, std::int64_t position) const {
  std::vector<Outputs> found = database_->select(
      "SELECT answer, errors, messages FROM outputs LEFT JOIN tool_messages USING (run_id, position) "
      "WHERE run_id = ? AND position = ?",
      [](Database::Row& row) { return row.getColumns<Outputs, 3>(); }, run.id, position);
  if (!found.empty()) return std::move(found.front());
  throw InputError(quote(run.name) +
                   " was pruned, so its answers were deleted. To run its solver again, use ahc batch --run");
}

bool Store::is_pruned(RunId run) const {
  return database_->integer(
             "SELECT (SELECT count(verdict) FROM results WHERE run_id = ?1) > (SELECT count(*) FROM outputs WHERE "
             "run_id = ?1)",
             run) == 1;
}

bool Store::has_solved(const FrozenSolver& solver, CaseId id) const {
  const Run run{.problem = {database_->text("SELECT problem FROM cases WHERE id = ?", id).value_or(""), ""},
                .solver = solver.spec};
  return database_->integer(R"sql(
    SELECT 1 FROM run_solvers JOIN run_snapshots USING (run_id) CROSS JOIN results USING (run_id) JOIN cases ON id = case_id
    WHERE settings = ? AND snapshot = ? AND verdict = 'AC' AND input_hash = (SELECT input_hash FROM cases WHERE id = ?))sql",
                            settings_hash(run), solver.snapshot->hash(), id) == 1;
}

bool Store::has_outputs(RunId run, std::int64_t position) const {
  return database_->integer("SELECT 1 FROM outputs WHERE run_id = ? AND position = ?", run, position).has_value();
}

}  // namespace ahc
