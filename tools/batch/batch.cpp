#include "batch/batch.hpp"

#include <algorithm>
#include <unordered_set>

#include "batch/evaluation.hpp"
#include "batch/idle_parameters.hpp"
#include "stats/selection.hpp"
#include "support/interruption.hpp"
#include "support/shell.hpp"
#include "workspace/run_names.hpp"

namespace ahc {
namespace {

std::string resume_advice(const Lineup& lineup) {
  std::vector<std::string> words{"ahc", "resume"};
  for (const Run& run : lineup.runs) words.push_back(run.name.starts_with('-') ? std::to_string(run.id) : run.name);
  return "Every finished case is saved. To go on: " + shell_join(words);
}

void run_unfinished(const Workspace& workspace, Store& store, const ChosenProblem& problem, Pool& pool,
                    const Lineup& lineup, bool fails_fast) {
  std::vector<std::vector<Slot>> unfinished;
  unfinished.reserve(lineup.runs.size());
  for (const Run& run : lineup.runs) unfinished.push_back(store.unfinished(run.id));
  const std::vector<Task> tasks = interleave(unfinished);
  IdleParameters idle;
  Recorder(store, problem, pool, lineup, tasks.size())
      .run(tasks, [&](const Task& task, const Result& result, const Outputs& outputs) {
        idle.note(lineup.entrants[task.entrant].solver, task.slot.input.id, result, outputs);
        if (task.entrant + 1 == lineup.runs.size())
          save_latest_answer(workspace, problem, task.slot.input, outputs.answer);
        return result.verdict == Verdict::kAccepted || !fails_fast;
      });
  idle.warn_of_them();
}

std::optional<Run> previous_run(const Store& store, const Lineup& lineup, const Run& leader) {
  std::vector<Run> earlier = store.runs();
  std::erase_if(earlier, [&](const Run& run) {
    return run.id >= lineup.runs.front().id || run.problem != leader.problem || run.objective != leader.objective;
  });
  if (earlier.empty()) return std::nullopt;
  std::unordered_set<CaseId> ours;
  for (const CaseResult& entry : store.results(leader).cases) ours.insert(entry.input.id);
  // A duel, or a run that only crashed, is not what the user wants to be measured against.
  const auto is_telling = [&](const Run& run) {
    return std::ranges::any_of(store.results(run).cases, [&](const CaseResult& entry) {
      return entry.result.verdict == Verdict::kAccepted && ours.contains(entry.input.id);
    });
  };
  const auto found = std::find_if(earlier.rbegin(), earlier.rend(), is_telling);
  return found == earlier.rend() ? earlier.back() : *found;
}

BatchOutcome finish_runs(const Workspace& workspace, Store& store, const ChosenProblem& problem, Pool& pool,
                         const Lineup& lineup, bool fails_fast) {
  const std::string advice = resume_advice(lineup);
  try {
    const InterruptionNotice notice("Interrupted. " + advice);
    run_unfinished(workspace, store, problem, pool, lineup, fails_fast);
  } catch (const std::exception& error) {
    throw std::runtime_error(error.what() + ("\n" + advice));
  }

  const Metric metric = workspace.metric(problem.key.name);
  BatchOutcome outcome{.board = load_scoreboard(store, lineup.runs, metric), .resume_advice = advice};
  outcome.leader = outcome.board.best_first().front();
  const Run& leader = lineup.runs[outcome.leader];
  if (const auto previous = previous_run(store, lineup, leader)) {
    outcome.with_previous = load_scoreboard(store, {*previous, leader}, metric);
  }
  for (std::size_t run = 0; run < lineup.runs.size(); ++run) {
    outcome.is_whole &= outcome.board.summary(run).cases == lineup.runs[run].planned;
    outcome.has_failures |= outcome.board.summary(run).failures > 0;
  }
  return outcome;
}

}  // namespace

BatchOutcome run_batch(const Workspace& workspace, const BatchRequest& request) {
  const ChosenProblem problem = workspace.problem(request.solving.problem);
  const std::vector<Entrant> entrants = prepare_entrants(workspace, problem, request.solving);
  Store store = workspace.open_store(Store::IfMissing::kCreate);
  const std::vector<CaseRef> plan = choose_cases(workspace, store, problem, request.cases);
  const std::unique_ptr<Pool> pool = request.make_pool(
      {workspace, *problem.rules, entrants.front().conditions.jobs, entrants, store.input(plan.front().id)});
  const Lineup lineup = create_runs(store, problem, entrants, plan, request.labels);
  return finish_runs(workspace, store, problem, *pool, lineup, request.fails_fast);
}

BatchOutcome resume_batch(const Workspace& workspace, const ResumeRequest& request) {
  Store store = workspace.open_store();
  Lineup lineup{{}, find_runs(workspace, store, request.runs)};
  const Run& first = lineup.runs.front();
  const ChosenProblem problem = workspace.problem_of(first);
  std::optional<CaseId> sample;
  for (const Run& run : lineup.runs) {
    lineup.entrants.push_back({solver_to_run_again(store, run), run.conditions});
    if (run.problem != first.problem || run.conditions.settings != first.conditions.settings) {
      throw InputError(quote(run.name) + " and " + quote(first.name) +
                       " differ in their problem; resume them one by one");
    }
    if (const auto left = store.unfinished(run.id); !sample && !left.empty()) sample = left.front().input.id;
  }
  PoolNeeds needs{workspace, *problem.rules, request.jobs.value_or(first.conditions.jobs)};
  if (sample) {
    needs.entrants = lineup.entrants;
    needs.sample_input = store.input(*sample);
  }
  return finish_runs(workspace, store, problem, *request.make_pool(needs), lineup, request.fails_fast);
}

}  // namespace ahc
