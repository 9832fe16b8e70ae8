#include "tune/stored_study.hpp"

#include <algorithm>
#include <sstream>

#include "store/database.hpp"
#include "support/json.hpp"

namespace ahc {
namespace {

// The attributes are those that optuna_driver.py sets.
constexpr const char* kSelectTrials = R"sql(
SELECT parameters.value_json, value, state = 'PRUNED', cases.value_json, failures.value_json
FROM trials JOIN trial_values USING (trial_id)
  JOIN trial_user_attributes parameters ON parameters.trial_id = trials.trial_id AND parameters.key = 'parameters'
  JOIN trial_user_attributes cases ON cases.trial_id = trials.trial_id AND cases.key = 'cases'
  JOIN trial_user_attributes failures ON failures.trial_id = trials.trial_id AND failures.key = 'failures'
ORDER BY number)sql";

StoredStudy study_in(Database& database) {
  database.execute("PRAGMA query_only = ON");
  const KeyValues setup = nlohmann::json::parse(
      database.text("SELECT value_json FROM study_user_attributes WHERE key = 'setup'").value_or("{}"));
  StoredStudy study{.metric = kMetricNames.parse(setup.at("metric"))};
  std::string objective;
  std::istringstream(setup.at("problem")) >> study.problem >> objective;
  study.objective = kObjectiveNames.parse(objective);
  database.each_row(kSelectTrials, [&](Database::Row& row) {
    study.trials.push_back({nlohmann::json::parse(row.getColumn(0).getText()), row.getColumn(1).getDouble(),
                            row.getColumn(2).getInt() != 0, row.getColumn(3).getUInt(), row.getColumn(4).getUInt()});
  });
  return study;
}

}  // namespace

std::size_t StoredStudy::best() const {
  const auto merit = [](const StoredTrial& trial) { return std::pair(!trial.is_pruned, trial.gain); };
  return std::ranges::max_element(trials, {}, merit) - trials.begin();
}

StoredStudy read_study(const std::filesystem::path& file) {
  try {
    // A read-only connection would leave the files of the write-ahead log behind.
    Database database(file, SQLite::OPEN_READWRITE);
    return study_in(database);
  } catch (const std::exception&) {
    throw InputError({file.native()}, "this file is damaged, or is not a study that ahc tune made");
  }
}

}  // namespace ahc
