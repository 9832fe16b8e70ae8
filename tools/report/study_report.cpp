#include "report/study_report.hpp"

#include "report/difference.hpp"
#include "report/report_page.hpp"
#include "report/run_text.hpp"
#include "stats/cautions.hpp"
#include "stats/number_text.hpp"
#include "support/format.hpp"
#include "support/json.hpp"

namespace ahc {
namespace {

Difference in_study(const StoredStudy& study, const PairedGain& gain) { return {gain, study.metric, study.objective}; }

std::string trial_gain_text(const StoredStudy& study, std::size_t number) {
  return number == 0 ? "defaults" : in_study(study, {.mean = study.trials[number].gain}).mean_text();
}

std::size_t pruned_trials(const StoredStudy& study) {
  return std::ranges::count(study.trials, true, &StoredTrial::is_pruned);
}

std::size_t cases_without_pruning(const StoredStudy& study) {
  return study.has_rounds ? study.cases_run() : study.trials.size() * study.trials.front().cases;
}

// Its share of what all the parameters have at stake.
double importance_of(const StoredStudy& study, const ParameterFinding& finding) {
  double all = 0;
  for (const ParameterFinding& other : study.findings) all += other.stake;
  return all > 0 ? finding.stake / all : 0;
}

std::vector<ParameterFinding> by_importance(std::vector<ParameterFinding> findings) {
  std::ranges::stable_sort(findings, std::greater(), &ParameterFinding::stake);
  return findings;
}

std::string value_among(const KeyValues& values, const std::string& key) {
  return values.contains(key) ? values.at(key) : "-";
}

std::string effort_text(const StoredStudy& study) {
  if (study.has_rounds) {
    const StoredTrial& last = study.trials.back();
    return fmt::format(
        "{}, with {} of the solver.{}\n", counted(study.trials.size(), "round"), counted(study.cases_run(), "run"),
        last.failures > 0 ? fmt::format(" In the last round, {} of {} failed.", last.failures, last.cases) : "");
  }
  const std::size_t all = cases_without_pruning(study);
  return fmt::format("{}, {} of them pruned, which saved {}% of {} cases.\n", counted(study.trials.size(), "trial"),
                     pruned_trials(study), 100 * (all - study.cases_run()) / std::max<std::size_t>(all, 1), all);
}

std::string findings_text(const StoredStudy& study) {
  if (study.findings.empty() || !study.usage) return "";
  constexpr auto kLabel = TableColumn::Kind::kLabel;
  Table table{{{"parameter", kLabel}, {"importance"}, {"range", kLabel}, {"best", kLabel}}};
  std::string notes;
  for (const ParameterFinding& finding : by_importance(study.findings)) {
    table.rows.push_back({finding.key,
                          finding.stake > 0 ? fmt::format("{:.0f}%", 100 * importance_of(study, finding)) : "none seen",
                          value_among(study.usage->ranges, finding.key),
                          value_among(study.trials[study.best()].parameters, finding.key)});
    if (!finding.end.empty() && finding.stake > 0)
      notes += fmt::format("The best {} is near the {} end of its range. If the solver allows it, try a wider range.\n",
                           finding.key, finding.end);
  }
  if (study.has_features && !study.has_formulas()) notes += "No parameter was seen to depend on the features.\n";
  return "\n" + render(table) + notes + "\n";
}

std::string rival_text(const StoredStudy& study, const RivalOutcome& rival, const std::string& name) {
  const FreshCheck& check = *study.check;
  std::string text = fmt::format("Against the {} on {} fresh cases:\n", name, rival.gain.pairs);
  if (check.failures + rival.failures > 0)
    text += fmt::format("It failed {} of them, and the {} failed {}.\n", check.failures, name, rival.failures);
  if (&rival == check.rivals.data()) {
    if (!check.first_failure.empty()) text += "  " + check.first_failure + "\n";
    if (check.late > 0) text += late_cases_caution("It", check.late) + "\n";
  }
  text += in_study(study, rival.gain).lines();
  if (&rival != check.rivals.data())
    return text + (rival.gain.is_clearly_better()
                       ? "The formulas are better than the best constants that this study found.\n"
                       : "The formulas are not clearly better than constants.\n");
  if (rival.gain.is_clearly_better()) return text + "The gain is real.\n";
  if (!rival.gain.interval)
    return text + "That is too few cases to tell whether the gain is real. Keep the defaults.\n";
  return text + (rival.gain.is_clearly_worse()
                     ? "There is no real gain: it is worse than the defaults. Keep the defaults.\n"
                     : "There is no real gain: the difference may be chance. Keep the defaults.\n");
}

std::string commands_with(const StudyUsage& usage, KeyValues parameters) {
  parameters.insert(usage.fixed.begin(), usage.fixed.end());
  const std::string line =
      usage.solver + assignments_text("param", parameters) + assignments_text("set", usage.settings) + "\n";
  const std::string to_bundle = usage.needs_run_to_bundle ? "--run last\n" : line;
  return "  ahc batch " + line + (usage.can_be_bundled ? "  ahc bundle " + to_bundle : "");
}

bool has_real_gain(const StoredStudy& study) {
  return study.check && study.check->rivals.at(0).gain.is_clearly_better();
}

std::string result_text(const StoredStudy& study, bool is_running) {
  std::string text;
  if (!study.has_rounds) {
    if (study.best() == 0)
      return is_running ? "No trial is better than the defaults yet.\n"
                        : "There is no real gain: no trial was better than the defaults. Keep the defaults.\n";
    text = fmt::format(
        "The best is trial {}: {} a case. It was chosen on the same cases, so its true gain is probably smaller.\n",
        study.best(), trial_gain_text(study, study.best()));
  }
  if (!study.check)
    text += is_running ? "It is not yet checked on fresh cases.\n" : "It was not checked on fresh cases.\n";
  for (std::size_t rival = 0; study.check && rival < study.check->rivals.size(); ++rival)
    text += rival_text(study, study.check->rivals[rival], rival == 0 ? "defaults" : "best constants");
  if (!study.usage) return text + "To see the command that uses it, run its ahc tune command again.\n";
  const auto is_beaten = [](const RivalOutcome& rival) { return rival.gain.is_clearly_better(); };
  text += study.check && !std::ranges::all_of(study.check->rivals, is_beaten) ? "To try it anyway:\n" : "To use it:\n";
  text += commands_with(*study.usage, study.trials[study.best()].parameters);
  return text + (study.has_formulas() ? "The best constants:\n" + commands_with(*study.usage, study.constants) : "");
}

Table trial_table(const StoredStudy& study) {
  std::set<std::string> keys;
  for (const StoredTrial& trial : study.trials) keys.merge(keys_of(trial.parameters));
  Table table{{{"trial"}, {"vs defaults"}, {"state", TableColumn::Kind::kLabel}, {"cases"}, {"failures"}}};
  if (study.has_rounds) table.columns = {{"round"}, {"runs"}, {"failures"}};
  for (const std::string& key : keys)
    table.columns.push_back({key, study.has_features ? TableColumn::Kind::kText : TableColumn::Kind::kNumber});
  const std::size_t best = study.best();
  for (std::size_t number = study.trials.size(); number-- > 0;) {
    const StoredTrial& trial = study.trials[number];
    TableRow row{std::to_string(number),
                 std::to_string(trial.cases),
                 {std::to_string(trial.failures), trial.failures > 0 ? Tint::kBad : Tint::kNone}};
    const TableCell state =
        number == best ? TableCell("best", Tint::kStrong) : TableCell(trial.is_pruned ? "pruned" : "");
    if (!study.has_rounds) row.insert(row.begin() + 1, {trial_gain_text(study, number), state});
    for (const std::string& key : keys) row.emplace_back(value_among(trial.parameters, key));
    table.rows.push_back(std::move(row));
  }
  return table;
}

nlohmann::json trial_progress(const StoredStudy& study) {
  std::vector<ProgressPoint> points;
  for (const StoredTrial& trial : study.trials) {
    const std::size_t number = points.size();
    points.push_back({std::to_string(number), plotted_unit(study.metric) * in_study(study, {.mean = trial.gain}).mean(),
                      fmt::format("trial {}: {}{}{}", number, trial_gain_text(study, number),
                                  trial.is_pruned ? ", pruned" : "", assignments_text("param", trial.parameters)),
                      !trial.is_pruned});
  }
  return progress_json(points, kMetricNames[study.metric] + " score vs defaults",
                       direction_of(study.metric, study.objective));
}

}  // namespace

std::string study_as_text(const StoredStudy& study, bool is_running) {
  std::string text = study.trials.empty() ? "Nothing has been measured yet.\n"
                                          : effort_text(study) + findings_text(study) + result_text(study, is_running);
  if (study.usage && !is_running) {
    const std::size_t done = study.has_rounds ? study.cases_run() : study.trials.size();
    const std::size_t step = study.has_rounds ? 1000 : 10;
    text += fmt::format("To tune for longer:\n  {} {} {}\n", study.usage->command,
                        study.has_rounds ? "--runs" : "--trials", (2 * done / step + 1) * step);
  }
  return printable(text, "\n");
}

nlohmann::json study_as_json(const StoredStudy& study) {
  const auto against = [&](std::size_t rival) {
    if (!study.check || rival >= study.check->rivals.size()) return nlohmann::json();
    const PairedGain& gain = study.check->rivals[rival].gain;
    nlohmann::json fields = in_study(study, gain).fields();
    fields.update({{"pairs", gain.pairs}, {"failures", study.check->failures}, {"late", study.check->late}});
    return fields;
  };
  const KeyValues& best = study.trials.at(study.best()).parameters;
  nlohmann::json values = nlohmann::json::object();
  for (const auto& [key, text] : best) values[key] = number_or_text(text);
  std::map<std::string, double> importance;
  for (const ParameterFinding& finding : study.findings) importance[finding.key] = importance_of(study, finding);
  return {{"study", study.file.stem()},
          {"file", study.file},
          {"metric", kMetricNames[study.metric]},
          {"trials", study.trials.size()},
          {"pruned", pruned_trials(study)},
          {"cases_run", study.cases_run()},
          {"cases_without_pruning", cases_without_pruning(study)},
          {"best_trial", study.best()},
          {"parameters", best},
          {"values", values},
          {"constants", study.has_rounds ? study.constants : best},
          {"importance", importance},
          {"fresh", against(0)},
          {"fresh_against_constants", against(1)},
          {"real_gain", has_real_gain(study)}};
}

nlohmann::json study_page(const StoredStudy& study, bool is_running) {
  const double unit = study.has_rounds ? 1 : plotted_unit(study.metric);
  const auto plots = mapped(by_importance(study.findings), [&](const ParameterFinding& finding) {
    const auto points = mapped(
        finding.points, [&](const auto& point) { return nlohmann::json{{"x", point[0]}, {"y", unit * point[1]}}; });
    return nlohmann::json{{"key", finding.key},      {"x", finding.x},
                          {"isLog", finding.is_log}, {"labels", finding.labels},
                          {"points", points},        {"y", study.has_rounds ? "gain (%)" : "gain over the defaults"}};
  });
  return {{"state", is_running ? "It is running." : "It is not running."},
          {"text", study_as_text(study, is_running)},
          {"plots", plots},
          {"table", table_json(trial_table(study))},
          {"progress", study.has_rounds ? nlohmann::json() : trial_progress(study)}};
}

TableCell checked_gain(const StoredStudy& study) {
  if (!study.check) return "not checked";
  const Difference gain = in_study(study, study.check->rivals.at(0).gain);
  return {gain.mean_text() + ", " + gain.verdict().text, gain.verdict().tint};
}

}  // namespace ahc
