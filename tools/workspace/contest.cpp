#include "workspace/contest.hpp"

#include "problems/external/external_problem.hpp"
#include "problems/registry.hpp"
#include "stats/number_text.hpp"
#include "support/format.hpp"
#include "support/seed_set.hpp"
#include "support/shell.hpp"
#include "support/terminal.hpp"

namespace ahc {

std::vector<Seed> configured_seeds(const Workspace& workspace, const ProblemConfig& config) {
  return read_seed_set(config.seeds.value_or("0-99"), "`seeds` in ahc.toml", workspace.root());
}

Contest contest_of(const Workspace& workspace, const std::string& problem) {
  const ProblemConfig config = workspace.config_of(problem);
  const std::unique_ptr<Problem> built_in = make_built_in_problem(problem, {});
  const double usual_seconds = built_in ? built_in->time_limit() : external::kAssumedTimeLimit;
  Contest contest{
      .limits = limits_of(config, usual_seconds), .settings = config.settings, .metric = workspace.metric(problem)};
  contest.limits.allowance = config.time_allowance.value_or(0);
  try {
    contest.default_seeds = seed_list_text(configured_seeds(workspace, config));
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): a command that runs these seeds reports it
  }
  return contest;
}

History history_of(const Workspace& workspace, const Store& store, const Run& run) {
  return {store, run, contest_of(workspace, run.problem.name)};
}

History history_of(const Workspace& workspace, const Store& store, const ChosenProblem& problem) {
  return history_of(workspace, store, Run{.problem = problem.key, .objective = problem.rules->objective()});
}

std::string settling_command(const std::vector<Run>& rivals, const Run& best, const std::string& options) {
  std::vector<std::string> words{"ahc", "batch", rivals.front().problem.name};
  for (const Run& run : rivals) words.insert(words.end(), {"--run", run.word_in_commands()});
  if (!best.conditions.inputs.empty()) words.insert(words.end(), {"--inputs", best.conditions.inputs});
  return shell_join(words) + (options.empty() ? "" : " " + options);
}

std::string why_title_is_withheld(const Run& holder) {
  return fmt::format(
      "{} was best before the tools changed, and has no scores from the new tools. {}. To choose another "
      "run, use ahc edit RUN --best",
      quote(holder.name),
      holder.is_imported()
          ? "If its scores are still right, run ahc import again"
          : "To run it again, use " + settling_command({holder}, holder, experiment_text(holder.conditions)));
}

void say_runs_of_other_tools(const Store& store, const History& history) {
  std::set<std::string> origins;
  for (const RunScores& scores : history.runs()) origins.insert(scores.run.origin_of_results());
  std::vector<std::string> own;
  std::vector<std::string> imported;
  for (const Run& run : store.runs_and_tables_of_bests()) {
    if (run.problem.name == history.like().problem.name && origins.insert(run.origin_of_results()).second)
      (run.is_imported() ? imported : own).push_back(run.name);
  }
  const auto say_left_out = [](const std::vector<std::string>& names, std::string_view advice) {
    if (!names.empty())
      say(fmt::format("Left out, because the tools have changed: {}. {}", latest_names_text(names), advice));
  };
  say_left_out(own, "To score their answers again, run ahc rescore.");
  say_left_out(imported, "If their scores are still right, run ahc import again.");
}

}  // namespace ahc
