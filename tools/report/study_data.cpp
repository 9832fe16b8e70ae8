#include "report/study_data.hpp"

#include <algorithm>
#include <set>

#include "report/difference.hpp"
#include "report/page_parts.hpp"
#include "report/run_text.hpp"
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

Table empty_study_list() {
  constexpr auto kText = TableColumn::Kind::kText;
  return {{{"study", kText}, {"problem", kText}, {"trials"}, {"best trial"}, {"vs defaults"}}};
}

TableRow study_row(const std::string& name, const StoredStudy& study) {
  if (study.trials.empty()) return {name, study.problem, "0", "-", "-"};
  return {name, study.problem, std::to_string(study.trials.size()), std::to_string(study.best()),
          trial_gain_text(study, study.best())};
}

nlohmann::json study_json(const StoredStudy& study) {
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
