#include "tune/stored_study.hpp"

#include <sstream>

#include "store/database.hpp"
#include "tune/study.hpp"

namespace ahc {

// Studies hold these keys, so they must never change.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ParameterFinding, key, stake, end, x, is_log, labels, points)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(StudyUsage, command, solver, fixed, settings, ranges, can_be_bundled,
                                   needs_run_to_bundle)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PairedGain, pairs, wins, ties, losses, mean, new_failures, fixed_failures)

void to_json(nlohmann::json& json, const RivalOutcome& rival) {
  json = {{"gain", rival.gain}, {"failures", rival.failures}};
  if (const auto& ends = rival.gain.interval) json["interval"] = {ends->low, ends->high};
}

void from_json(const nlohmann::json& json, RivalOutcome& rival) {
  rival = {json.at("gain"), json.at("failures")};
  if (json.contains("interval")) rival.gain.interval = {json["interval"].at(0), json["interval"].at(1)};
}

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(FreshCheck, trial, cases, rivals, failures, late, first_failure)

namespace {

// The attributes are those that optuna_driver.py sets.
constexpr const char* kSelectTrials = R"sql(
SELECT parameters.value_json, value, state = 'PRUNED', cases.value_json, failures.value_json, constants.value_json
FROM trials JOIN trial_values USING (trial_id)
  JOIN trial_user_attributes parameters ON parameters.trial_id = trials.trial_id AND parameters.key = 'parameters'
  JOIN trial_user_attributes cases ON cases.trial_id = trials.trial_id AND cases.key = 'cases'
  JOIN trial_user_attributes failures ON failures.trial_id = trials.trial_id AND failures.key = 'failures'
  LEFT JOIN trial_user_attributes constants ON constants.trial_id = trials.trial_id AND constants.key = 'constants'
ORDER BY number)sql";

StoredStudy study_in(Database& database, const fs::path& file) {
  database.execute("PRAGMA query_only = ON");
  const auto noted = [&](const std::string& name) {
    return nlohmann::json::parse(
        database.text("SELECT value_json FROM study_user_attributes WHERE key = ?", name).value_or("null"));
  };
  const KeyValues setup = noted("setup");
  StoredStudy study{.file = file,
                    .metric = kMetricNames.parse(setup.at("metric")),
                    .has_rounds = setup.contains(kMethodAspect),
                    .has_features = setup.contains("features")};
  std::string objective;
  std::istringstream(setup.at("problem")) >> study.problem >> objective;
  study.objective = kObjectiveNames.parse(objective);
  database.each_row(kSelectTrials, [&](Database::Row& row) {
    study.trials.push_back({nlohmann::json::parse(row.getColumn(0).getText()), row.getColumn(1).getDouble(),
                            row.getColumn(2).getInt() != 0, row.getColumn(3).getUInt(), row.getColumn(4).getUInt()});
    study.constants = nlohmann::json::parse(row.getColumn(5).getText("{}"));
  });
  for (const nlohmann::json& finding : noted("findings")) study.findings.push_back(finding);
  if (const nlohmann::json usage = noted("usage"); !usage.is_null()) study.usage = usage.get<StudyUsage>();
  if (const nlohmann::json check = noted("check"); !check.is_null() && check.at("trial") == study.best()) {
    study.check = check.get<FreshCheck>();
    study.data_of_check = check.value("data", KeyValues());
  }
  return study;
}

}  // namespace

std::size_t StoredStudy::best() const {
  const auto merit = [](const StoredTrial& trial) { return std::pair(!trial.is_pruned, trial.gain); };
  return std::ranges::max_element(trials, {}, merit) - trials.begin();
}

std::size_t StoredStudy::cases_run() const {
  std::size_t cases = 0;
  for (const StoredTrial& trial : trials) cases += trial.cases;
  return cases;
}

StoredStudy read_study(const fs::path& file) {
  try {
    // A read-only connection would leave the files of the write-ahead log behind.
    Database database(file, SQLite::OPEN_READWRITE);
    return study_in(database, file);
  } catch (const std::exception&) {
    throw InputError({file.native()}, "this file is damaged, or is not a study that ahc tune made");
  }
}

nlohmann::json to_stored(const StudyUsage& usage) { return usage; }
nlohmann::json to_stored(const FreshCheck& check) { return check; }

}  // namespace ahc
