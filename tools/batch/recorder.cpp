#include "batch/recorder.hpp"

#include <utility>

#include "workspace/run_names.hpp"

namespace ahc {

Lineup create_runs(Store& store, const ChosenProblem& problem, std::vector<Entrant> entrants,
                   const std::vector<CaseRef>& plan, const RunLabels& wanted, const std::string& prefix) {
  std::vector<FrozenSolver> solvers;
  solvers.reserve(entrants.size());
  for (const Entrant& entrant : entrants) solvers.push_back(entrant.solver);
  const std::vector<std::string> labels = wanted.solver_labels.empty() ? solver_labels(solvers) : wanted.solver_labels;
  const auto& name = wanted.name;

  Lineup lineup{std::move(entrants), {}};
  store.transaction([&] {
    for (const Entrant& entrant : lineup.entrants) {
      const std::string& label = labels[lineup.runs.size()];
      const std::string suffix = labels.size() > 1 ? "-" + label : "";
      Run run{.name = name ? *name + suffix : free_run_name(store, prefix + label),
              .problem = problem.key,
              .objective = problem.rules->objective(),
              .comment = wanted.comment,
              .counts_for_best = wanted.counts_for_best,
              .solver = entrant.solver.spec,
              .conditions = entrant.conditions};
      if (name) check_run_name(run.name);
      store.create_run(run, plan, entrant.solver.snapshot.get());
      lineup.runs.push_back(std::move(run));
    }
  });
  return lineup;
}

void Recorder::run(const std::vector<Task>& tasks, const ResultHandler& observe) {
  evaluate(store_, *problem_.rules, pool_, lineup_.entrants, tasks,
           [&](const Task& task, const Result& result, const Text& input, const Attempt& attempt) {
             const Run& run = lineup_.runs[task.entrant];
             store_.record(run.id, task.slot.position, result, {attempt.answer, attempt.abridged_errors()});
             progress_.add(run.name, task.slot.input, result);
             return observe(task, result, input, attempt);
           });
}

}  // namespace ahc
