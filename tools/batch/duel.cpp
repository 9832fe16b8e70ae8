#include "batch/duel.hpp"

#include "batch/progress.hpp"
#include "batch/rescoring.hpp"
#include "batch/tool_probe.hpp"
#include "batch/verdict.hpp"
#include "workspace/run_finder.hpp"

namespace ahc {

namespace {

void note_new_holder(const History& history, const DuelRequest& request, DuelOutcome& duel) {
  const Title& title = history.title();
  const Title before = history.title_without(duel.runs);
  if (!before.holder || title.best() == nullptr || title.is_held_by(*before.holder)) return;
  const auto winner =
      std::ranges::find_if(duel.runs, [&](const Run& run) { return title.is_held_by(history.scores_of(run).run); });
  if (winner == duel.runs.end()) return;
  duel.new_best = winner->name;
  if (!request.filter.keeps_all() ||
      std::ranges::includes(names_of(title.best()->sheet.cases), default_names_of(winner->conditions)))
    return;
  duel.default_batch = {.solving = request.solving,
                        .labels = {.comment = request.labels.comment, .solver_labels = {winner->name + "-default"}}};
  duel.default_batch->solving.solvers = {{.run = std::to_string(winner->id)}};
}

}  // namespace

DuelOutcome run_duel(const Workspace& workspace, DuelRequest request) {
  if (std::vector<SolverRequest>& solvers = request.solving.solvers; solvers.size() == 1 && solvers.front().run) {
    request.labels.solver_labels = {"working-copy",
                                    find_run(workspace, workspace.open_store(), *solvers.front().run).name};
    solvers.insert(solvers.begin(), {.group = solvers.front().group + 1});
  }
  ChosenProblem problem = workspace.problem(request.solving.problem);
  std::vector<Entrant> entrants = prepare_entrants(workspace, problem, request.solving, request.filter);
  if (entrants.size() != 2) throw UsageError(fmt::format("a duel takes two solvers, not {}", entrants.size()));
  for (Entrant& entrant : entrants) entrant.conditions.has_fresh_seeds = true;

  Store store = workspace.open_store(Store::IfMissing::kCreate);
  History history = history_of(workspace, store, problem);
  probe_tools(history, store, problem);
  FreshCases fresh(store, problem, request.filter);
  const std::unique_ptr<Pool> pool = make_local_pool({workspace, *problem.rules, entrants.front().conditions.jobs});
  const auto round_size = static_cast<std::size_t>(pool->capacity());
  std::vector<CaseRef> round = fresh.take(std::min(round_size, request.most_pairs));
  carry_title(workspace, store, problem, entrants.front().conditions.jobs);
  const Metric metric = workspace.metric(problem.key.name);
  DuelOutcome outcome{create_runs(store, problem, entrants, {}, request.labels, "duel-"), metric,
                      DuelScore(problem.rules->objective(), metric)};
  std::vector<Run>& runs = outcome.runs;
  Progress progress(2 * request.most_pairs);
  const auto record = [&](const Task& task, const Result& result, const Text&, const Attempt& attempt) {
    const Run& run = runs[task.entrant];
    store.record(run.id, task.slot.position, result, outputs_of(attempt));
    progress.add(run.name, task.slot.input, result);
    outcome.score.add(task, result);
    outcome.late.at(task.entrant) += result.is_late(run.conditions.limits);
    outcome.all_accepted &= result.verdict == Verdict::kAccepted;
    return true;
  };
  while (!round.empty()) {
    const auto tasks = interleave({store.extend_run(runs[0], round), store.extend_run(runs[1], round)});
    evaluate(store, *problem.rules, *pool, entrants, tasks, record);
    round = fresh.take(outcome.score.winner() ? 0 : std::min(round_size, request.most_pairs - runs[0].planned));
  }
  history.separate_changed_solvers(store, runs);
  note_new_holder(history, request, outcome);
  return outcome;
}

}  // namespace ahc
