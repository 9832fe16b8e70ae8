#include "batch/holder.hpp"

#include <algorithm>

#include "batch/case_choice.hpp"

namespace ahc {
namespace {

// What the holder has run, in runs of the same kind as the batch.
struct HoldersCases {
  CaseNames names;
  CaseSet current;                  // under the batch's conditions, also those that could not be scored
  std::optional<CaseRef> latest{};  // one that was scored under them

  HoldersCases(const Store& store, const History& history, const Run& batch) {
    for (const auto& [run, sheet] : history.runs()) {
      if (!history.title().is_held_by(run) || !run.counts_for_best) continue;
      const bool is_current = have_same_conditions(run, batch);
      if (!is_current && run.conditions.differences != batch.conditions.differences) continue;
      std::ranges::transform(sheet.cases, std::back_inserter(names), &CaseScore::name);
      if (!is_current || sheet.cases.empty()) continue;
      for (const CaseScore& entry : sheet.cases) current.insert(entry.id);
      current.insert(sheet.totals.unscored.begin(), sheet.totals.unscored.end());
      sample_ = {run.id, sheet.cases.front().position};
    }
    names = sorted_names(std::move(names));
    if (sample_) latest = store.plan(sample_->first).at(sample_->second).input;
  }

 private:
  std::optional<RunPosition> sample_;
};

bool is_still_generated(Store& store, const ChosenProblem& problem, const CaseRef& input) try {
  return !input.seed || cases_of_seeds(store, problem.key, *problem.rules, {&*input.seed, 1}).front().id == input.id;
} catch (const InputError&) {
  return false;
}

// Empty if the holder need not run.
std::string reason_to_run(Store& store, const ChosenProblem& problem, const HoldersCases& holders, const Run& batch,
                          const std::vector<CaseRef>& plan) {
  if (!holders.latest && holders.names.empty()) return "It has no scores under the contest's conditions and tools";
  if (!holders.latest) return "The contest's conditions have changed";
  CaseNames planned;
  CaseNames shared;
  bool has_outdated_case = false;
  for (const CaseRef& input : plan) {
    planned.push_back(short_name_of(input));
    if (holders.current.contains(input.id)) {
      shared.push_back(planned.back());
    } else {
      has_outdated_case |= std::ranges::binary_search(holders.names, planned.back());
    }
  }
  if (has_outdated_case || !is_still_generated(store, problem, *holders.latest))
    return "The contest's conditions or inputs have changed";
  shared = sorted_names(std::move(shared));
  const CaseNames defaults = default_names_of(batch.conditions);
  const bool should_decide = !defaults.empty() && std::ranges::includes(sorted_names(std::move(planned)), defaults);
  const bool can_decide = std::ranges::includes(shared, defaults) || std::ranges::includes(shared, holders.names);
  return should_decide && !can_decide ? "It lacks some of the default seeds" : "";
}

}  // namespace

std::optional<HolderTask> task_of_holder(const Workspace& workspace, Store& store, const ChosenProblem& problem,
                                         std::span<const Entrant> challengers, const std::vector<CaseRef>& plan) {
  const History history = history_of(workspace, store, problem);
  const Title& title = history.title();
  Run batch{.problem = problem.key, .conditions = challengers.front().conditions};
  const std::string options = experiment_text(batch.conditions);
  if (!title.holder || (options != title.options && !(title.was_given && options.empty()))) return std::nullopt;
  batch.solver = challengers.front().solver.spec;
  const HoldersCases holders(store, history, batch);
  HolderTask task{*title.holder, plan, ""};
  // Files that the holder never had may be chosen to suit the challenger.
  std::erase_if(task.cases, [&](const CaseRef& input) {
    return holders.current.contains(input.id) ||
           (!input.seed && !holders.names.empty() && !std::ranges::binary_search(holders.names, short_name_of(input)));
  });
  if (!task.cases.empty()) task.reason = reason_to_run(store, problem, holders, batch, plan);
  if (task.reason.empty()) return std::nullopt;
  for (const Entrant& challenger : challengers) {
    batch.solver = challenger.solver.spec;
    if (store.known_solver(batch, challenger.solver.snapshot.get()) == task.holder.solver_id) return std::nullopt;
  }
  return task;
}

}  // namespace ahc
