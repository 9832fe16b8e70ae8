#include "cli/parts/batch_session.hpp"

#include <algorithm>
#include <iostream>
#include <unordered_set>

#include "batch/evaluation.hpp"
#include "cli/parts/interruption.hpp"
#include "cli/parts/score_table.hpp"
#include "stats/cautions.hpp"
#include "stats/selection.hpp"
#include "support/format.hpp"
#include "support/shell.hpp"

namespace ahc::cli {
namespace {

std::string resume_advice(const Lineup& lineup) {
  std::vector<std::string> words{"ahc", "resume"};
  for (const Run& run : lineup.runs) words.push_back(run.name.starts_with('-') ? std::to_string(run.id) : run.name);
  return "Every finished case is saved. To go on: " + shell_join(words);
}

void run_unfinished(const Workspace& workspace, Store& store, const ChosenProblem& problem, Pool& pool,
                    const Lineup& lineup, bool fail_fast) {
  std::vector<std::vector<Slot>> unfinished;
  unfinished.reserve(lineup.runs.size());
  for (const Run& run : lineup.runs) unfinished.push_back(store.unfinished(run.id));
  const std::vector<Task> tasks = interleave(unfinished);
  Recorder(store, problem, pool, lineup, tasks.size())
      .run(tasks, [&](const Task& task, const Result& result, const Outputs& outputs) {
        if (task.entrant + 1 == lineup.runs.size())
          save_latest_answer(workspace, problem, task.slot.input, outputs.answer);
        return result.verdict == Verdict::kAccepted || !fail_fast;
      });
}

void print_change_since_previous(const Store& store, const Lineup& lineup, const Run& leader, Metric metric) {
  std::vector<Run> earlier = store.runs();
  std::erase_if(earlier, [&](const Run& run) {
    return run.id >= lineup.runs.front().id || run.problem != leader.problem || run.objective != leader.objective;
  });
  if (earlier.empty()) return;
  std::unordered_set<CaseId> ours;
  for (const CaseResult& entry : store.results(leader).cases) ours.insert(entry.input.id);
  // A duel, or a run that only crashed, is not what the user wants to be measured against.
  const auto is_telling = [&](const Run& run) {
    return std::ranges::any_of(store.results(run).cases, [&](const CaseResult& entry) {
      return entry.result.verdict == Verdict::kAccepted && ours.contains(entry.input.id);
    });
  };
  const auto found = std::find_if(earlier.rbegin(), earlier.rend(), is_telling);
  const Run& previous = found == earlier.rend() ? earlier.back() : *found;
  std::cout << comparison_sentence(load_scoreboard(store, {previous, leader}, metric), 1, 0);
}

}  // namespace

int finish_runs(const Workspace& workspace, Store& store, const ChosenProblem& problem, Pool& pool,
                const Lineup& lineup, const Arguments& arguments) {
  const Metric metric = workspace.metric(arguments, problem.key.name);
  try {
    const InterruptionNotice notice("Interrupted. " + resume_advice(lineup));
    run_unfinished(workspace, store, problem, pool, lineup, arguments.has(kFailFastOption.name));
  } catch (const std::exception& error) {
    throw std::runtime_error(error.what() + ("\n" + resume_advice(lineup)));
  }

  const Scoreboard board = load_scoreboard(store, lineup.runs, metric);
  const std::size_t leader = board.best_first().front();
  std::cout << score_report(board, leader, TableFormat::kTable);
  print_change_since_previous(store, lineup, lineup.runs[leader], metric);

  bool is_whole = true;
  bool has_failures = false;
  for (std::size_t run = 0; run < lineup.runs.size(); ++run) {
    for (const std::string& caution : timing_cautions(board.runs()[run])) warn(caution);
    is_whole &= board.summary(run).cases == lineup.runs[run].planned;
    has_failures |= board.summary(run).failures > 0;
  }
  if (has_failures) say("To see a failed case: ahc show RUN --seed N");
  if (!is_whole) say("Some cases have no verdict. " + resume_advice(lineup));
  return is_whole && !has_failures ? kExitDone : kExitFailed;
}

}  // namespace ahc::cli
