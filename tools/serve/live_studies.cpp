#include "serve/live_studies.hpp"

#include <algorithm>
#include <set>

#include "report/difference.hpp"
#include "report/report_data.hpp"
#include "report/run_text.hpp"
#include "serve/live_runs.hpp"
#include "serve/loopback_server.hpp"
#include "support/files.hpp"
#include "support/format.hpp"

namespace ahc {
namespace {

Difference gain_of_trial(const StoredStudy& study, std::size_t number) {
  return {{.mean = study.trials[number].gain}, study.metric, study.objective};
}

std::string trial_gain_text(const StoredStudy& study, std::size_t number) {
  return number == 0 ? "defaults" : gain_of_trial(study, number).mean_text();
}

Table trial_table(const StoredStudy& study) {
  std::set<std::string> keys;
  for (const StoredTrial& trial : study.trials) {
    for (const auto& [key, value] : trial.parameters) keys.insert(key);
  }
  Table table{{{"trial"}, {"vs defaults"}, {"state", TableColumn::Kind::kLabel}, {"cases"}, {"failures"}}};
  for (const std::string& key : keys) table.columns.push_back({key});
  const std::size_t best = study.best();
  for (std::size_t number = study.trials.size(); number-- > 0;) {
    const StoredTrial& trial = study.trials[number];
    TableRow row{std::to_string(number),
                 trial_gain_text(study, number),
                 number == best ? TableCell("best", Tint::kStrong) : TableCell(trial.is_pruned ? "pruned" : ""),
                 std::to_string(trial.cases),
                 {std::to_string(trial.failures), trial.failures > 0 ? Tint::kBad : Tint::kNone}};
    for (const std::string& key : keys)
      row.emplace_back(trial.parameters.contains(key) ? trial.parameters.at(key) : "-");
    table.rows.push_back(std::move(row));
  }
  return table;
}

std::string best_trial_note(const StoredStudy& study) {
  const std::size_t best = study.best();
  if (best == 0) return "No trial is better than the defaults yet.";
  return fmt::format(
      "The best is trial {}:{}. It was chosen on the same cases, so its true gain is probably smaller. At the end, ahc "
      "tune checks it on fresh cases.",
      best, assignments_text("param", study.trials[best].parameters));
}

}  // namespace

void LiveStudies::catch_up(const Workspace& workspace) {
  std::map<std::string, Entry> before = std::exchange(entries_, {});
  std::error_code no_folder;
  for (const fs::path& file : fs::directory_iterator(workspace.studies_folder(), no_folder)) {
    if (file.extension() != ".db") continue;
    Entry& entry = entries_[file.stem()] = std::move(before[file.stem()]);
    const std::string version = "at " + version_of_file(file);
    if (entry.version == version) continue;
    try {
      entry = {version, read_study(file)};
    } catch (const InputError& error) {
      entry = {version, std::nullopt, error.what()};
    }
  }
}

std::string LiveStudies::version() const {
  std::string versions;
  for (const auto& [name, entry] : entries_) versions += name + entry.version;
  return versions;
}

nlohmann::json LiveStudies::list_json() const {
  constexpr auto kText = TableColumn::Kind::kText;
  Table table{{{"study", kText}, {"problem", kText}, {"trials"}, {"best trial"}, {"vs defaults"}}};
  for (const auto& [name, entry] : entries_) {
    const std::optional<StoredStudy>& study = entry.study;
    if (!study) {
      table.rows.push_back({name, {"cannot be read", Tint::kBad}, "-", "-", "-"});
    } else if (study->trials.empty()) {
      table.rows.push_back({name, study->problem, "0", "-", "-"});
    } else {
      table.rows.push_back({name, study->problem, std::to_string(study->trials.size()), std::to_string(study->best()),
                            trial_gain_text(*study, study->best())});
    }
  }
  return table_json(
      table, RowLinks{0, [](const TableRow& row, std::size_t) { return KeyValues{{"study", row.front().text}}; }});
}

nlohmann::json LiveStudies::study_json(const std::string& name) const {
  const auto found = entries_.find(name);
  if (found == entries_.end())
    throw HttpError(HttpError::kNotFound, "there is no study " + quote(name) + ". It may have been removed");
  if (!found->second.study) throw InputError(found->second.fault);
  const StoredStudy& study = *found->second.study;
  std::vector<ProgressPoint> points;
  for (const StoredTrial& trial : study.trials) {
    const std::size_t number = points.size();
    points.push_back({std::to_string(number), plotted_unit(study.metric) * gain_of_trial(study, number).mean(),
                      fmt::format("trial {}: {}{}{}", number, trial_gain_text(study, number),
                                  trial.is_pruned ? ", pruned" : "", assignments_text("param", trial.parameters)),
                      !trial.is_pruned});
  }
  return {{"table", table_json(trial_table(study))},
          {"note", best_trial_note(study)},
          {"progress", progress_json(points, kMetricNames[study.metric] + " score vs defaults",
                                     direction_of(study.metric, study.objective))}};
}

}  // namespace ahc
