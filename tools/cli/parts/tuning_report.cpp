#include "cli/parts/tuning_report.hpp"

#include <algorithm>

#include "cli/parts/run_text.hpp"
#include "cli/parts/score_data.hpp"
#include "cli/parts/score_table.hpp"
#include "support/format.hpp"
#include "support/json.hpp"
#include "support/shell.hpp"

namespace ahc::cli {
namespace {

std::string failure_text(const CaseRef& input, const Result& result) {
  return fmt::format("{} on {}: {}", kVerdictNames[result.verdict], input.description(), result.message);
}

std::string first_failure_of(const Trial& trial, const std::vector<CaseRef>& cases) {
  const auto failed =
      std::ranges::find_if(trial.results, [](const auto& result) { return result && result->is_failure(); });
  if (failed == trial.results.end()) return "";
  return fmt::format("  [{} failed; {}]", trial.failures(),
                     failure_text(cases[failed - trial.results.begin()], **failed));
}

}  // namespace

std::string TuningReport::trial_line(const Trial& trial) const {
  const std::string gain =
      trial.number == 0 ? "defaults" : gain_text(setup.metric, setup.problem.objective(), trial.gain, trial.gain);
  const bool is_best = trial.number == study.standing().best->number;
  const char* const unless_best = trial.is_pruned() ? "pruned" : "";
  std::string line = fmt::format("trial {:<3} {:>10}  {:<6} {:>4} cases ", trial.number, gain,
                                 is_best ? "best" : unless_best, trial.cases_run());
  for (const auto& [key, value] : trial.parameters) line += " " + key + "=" + value;
  return line + first_failure_of(trial, setup.cases);
}

std::string TuningReport::check_text(const FreshCheck& check) const {
  const Objective objective = setup.problem.objective();
  const PairedGain& gain = check.gain;
  std::string text = fmt::format("Against the defaults on {} fresh cases: {} a case in {} score", gain.pairs,
                                 gain_text(setup.metric, objective, gain.mean, gain.mean), kMetricNames[setup.metric]);
  if (gain.interval) text += fmt::format(" (95% interval {})", interval_text(setup.metric, objective, *gain.interval));
  text += fmt::format("; {} wins, {} ties, {} losses.\n", gain.wins, gain.ties, gain.losses);
  if (check.failures + check.failures_of_defaults > 0) {
    text += fmt::format("It failed {} of them, and the defaults {}.\n", check.failures, check.failures_of_defaults);
  }
  if (const auto& first = check.first_failure) text += "  " + failure_text(first->input, first->result) + "\n";
  if (gain.is_clearly_better()) return text + "The gain is real.\n";
  return text + (gain.is_clearly_worse() ? "There is no real gain: it does worse than the defaults. Keep them.\n"
                                         : "There is no real gain: the difference may be chance. Keep the defaults.\n");
}

std::string TuningReport::lines_to_paste() const {
  const SolverSpec best = setup.entrant_with(study.standing().best->parameters).solver.spec;
  std::string batch = shell_quote(problem.key.name);
  std::string bundle = batch;
  std::string options;
  if (run) {
    bundle = "--run " + shell_quote(run->name);
    batch += " " + bundle;
  } else if (const auto command = arguments.text("cmd")) {
    bundle = shell_quote(problem.config.main.value_or("main.cpp"));
    batch += " --cmd " + shell_quote(*command);
  } else if (best.strategy) {
    options = " --strategy " + shell_quote(*best.strategy);
  }
  options += assignments_text("param", best.parameters) + assignments_text("set", arguments.assignments("set"));
  return fmt::format("  ahc batch {0}{2}\n  ahc bundle {1}{2} --out submission.cpp\n", batch, bundle, options);
}

std::string TuningReport::as_text(const std::optional<FreshCheck>& check) const {
  const Standing& standing = study.standing();
  const Trial& best = standing.best.value();
  const std::size_t unpruned_cases = standing.trials * setup.cases.size();
  std::string text =
      fmt::format("{} trials, {} of them pruned, which saved {}% of {} cases.\n", standing.trials, standing.pruned,
                  100 * (unpruned_cases - standing.cases_run) / unpruned_cases, unpruned_cases);
  if (best.number == 0) return text + "There is no real gain: no trial beat the defaults. Keep them.\n";
  text += fmt::format("The best is trial {}: {} a case on the cases that chose it, which flatter it.\n", best.number,
                      gain_text(setup.metric, setup.problem.objective(), best.gain, best.gain));
  text += check ? check_text(*check) : "It was not checked on fresh cases.\n";
  text += check && !check->gain.is_clearly_better() ? "To try the best trial all the same:\n" : "To use it:\n";
  return printable(text + lines_to_paste(), "\n");
}

std::string TuningReport::as_json(const std::optional<FreshCheck>& check) const {
  const Standing& standing = study.standing();
  const Objective objective = setup.problem.objective();
  nlohmann::json fresh;
  if (check) {
    fresh = {{"pairs", check->gain.pairs},
             {"difference", direction_of(setup.metric, objective) * check->gain.mean},
             {"interval", interval_as_json(setup.metric, objective, check->gain.interval)},
             {"failures", check->failures}};
  }
  return json_line({{"study", study.file().stem()},
                    {"file", study.file()},
                    {"metric", kMetricNames[setup.metric]},
                    {"trials", standing.trials},
                    {"pruned", standing.pruned},
                    {"cases_run", standing.cases_run},
                    {"cases_without_pruning", standing.trials * setup.cases.size()},
                    {"best_trial", standing.best->number},
                    {"parameters", standing.best->parameters},
                    {"fresh", fresh},
                    {"real_gain", check && check->gain.is_clearly_better()}}) +
         "\n";
}

}  // namespace ahc::cli
