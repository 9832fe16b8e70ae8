#include "batch/duel.hpp"

#include <algorithm>

#include "batch/case_choice.hpp"
#include "batch/evaluation.hpp"
#include "batch/local_pool.hpp"
#include "support/format.hpp"
#include "support/usage_error.hpp"
#include "workspace/run_names.hpp"

namespace ahc {

DuelOutcome run_duel(const Workspace& workspace, DuelRequest request) {
  if (std::vector<SolverRequest>& solvers = request.solving.solvers; solvers.size() == 1 && solvers.front().run) {
    request.labels.solver_labels = {"working-copy",
                                    find_run(workspace, workspace.open_store(), *solvers.front().run).name};
    solvers.insert(solvers.begin(), {.group = solvers.front().group + 1});
  }
  const ChosenProblem problem = workspace.problem(request.solving.problem);
  std::vector<Entrant> entrants = prepare_entrants(workspace, problem, request.solving);
  if (entrants.size() != 2) throw UsageError(fmt::format("a duel takes two solvers, not {}", entrants.size()));
  for (Entrant& entrant : entrants) entrant.conditions.has_fresh_seeds = true;

  Store store = workspace.open_store(Store::IfMissing::kCreate);
  FreshCases fresh(store, problem, request.filter);
  const std::unique_ptr<Pool> pool = make_local_pool({workspace, *problem.rules, entrants.front().conditions.jobs});
  const auto round_size = static_cast<std::size_t>(pool->capacity());
  std::vector<CaseRef> round = fresh.take(std::min(round_size, request.most_pairs));
  Lineup lineup = create_runs(store, problem, entrants, {}, request.labels, "duel-");
  const Metric metric = workspace.metric(problem.key.name);
  DuelScore score(problem.rules->objective(), metric);
  bool all_accepted = true;
  std::array<std::size_t, 2> late{};
  for (Recorder recorder(store, problem, *pool, lineup, 2 * request.most_pairs); !round.empty();) {
    recorder.run(interleave({store.extend_run(lineup.runs[0], round), store.extend_run(lineup.runs[1], round)}),
                 [&](const Task& task, const Result& result, const Text&, const Attempt&) {
                   score.add(task, result);
                   late.at(task.entrant) += result.is_late(entrants.front().conditions.limits);
                   all_accepted &= result.verdict == Verdict::kAccepted;
                   return true;
                 });
    round = fresh.take(score.winner() ? 0 : std::min(round_size, request.most_pairs - lineup.runs[0].planned));
  }
  return {lineup.runs, metric, score, all_accepted, late};
}

}  // namespace ahc
