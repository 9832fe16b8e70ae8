#include "batch/holder.hpp"

#include "batch/case_choice.hpp"

namespace ahc {
namespace {

// What the holder has under the batch's conditions.
Evidence evidence_for(const History& history, const Run& batch) {
  Evidence evidence;
  for (const RunScores& scores : history.runs()) {
    const Run& run = scores.run;
    if (history.title().is_held_by(run) && run.counts_for_best && !scores.sheet.cases.empty() &&
        have_same_conditions(run, batch))
      evidence.add(scores);
  }
  return evidence;
}

// None if they cannot be had, as when a folder of inputs has lost a file.
std::vector<CaseRef> todays_cases(Store& store, const ChosenProblem& problem, std::span<const Seed> seeds) try {
  return cases_of_seeds(store, problem.key, *problem.rules, seeds);
} catch (const InputError&) {
  return {};
}

bool has_old_inputs(Store& store, const ChosenProblem& problem, const Evidence& evidence,
                    const std::vector<CaseRef>& plan) {
  const CaseNames names = names_of(evidence.results());
  const auto is_replaced = [&](const CaseRef& input) {
    return !evidence.has(input.id) && std::ranges::binary_search(names, short_name_of(input));
  };
  const RunScores& latest = *evidence.runs().back();
  const std::optional<Seed> sample = store.plan(latest.run.id).at(latest.sheet.cases.front().position).input.seed;
  return std::ranges::any_of(plan, is_replaced) ||
         (sample && std::ranges::any_of(todays_cases(store, problem, {&*sample, 1}), is_replaced));
}

bool includes_all(const std::vector<CaseRef>& cases, const CaseNames& wanted) {
  return !wanted.empty() && std::ranges::includes(sorted_names(mapped(cases, short_name_of)), wanted);
}

// The workspace's only solver was tried on a few of the batch's cases, and nothing has changed since. That is seldom
// worth a whole run.
bool is_first_trial(const History& history, const Evidence& evidence, const Run& batch,
                    const std::vector<CaseRef>& plan) {
  return evidence.runs().size() == history.runs().size() && includes_all(plan, names_of(evidence.results())) &&
         evidence.latest().conditions.default_seeds == batch.conditions.default_seeds;
}

// A case that could not be scored gets a second try, if another solver's answer could be.
bool lacks_some(const History& history, const Evidence& evidence, const std::vector<CaseRef>& cases) {
  std::optional<BestScores> scored;
  return std::ranges::any_of(cases, [&](const CaseRef& input) {
    if (evidence.has(input.id)) return false;
    const std::size_t tries = evidence.times_unscored(input.id);
    if (tries == 1 && !scored) scored = history.best_scores();
    return tries == 0 || (tries == 1 && scored->contains(input.id));
  });
}

// Without those that another command is running for the holder now.
std::vector<CaseRef> not_under_way(const Store& store, const Evidence& evidence, const std::vector<CaseRef>& cases) {
  CaseSet under_way;
  for (const RunScores* const scores : evidence.runs()) {
    if (!store.is_running(scores->run.id)) continue;
    for (const Slot& slot : store.plan(scores->run.id)) under_way.insert(slot.input.id);
  }
  return filtered(cases, [&](const CaseRef& input) { return !under_way.contains(input.id); });
}

// The best run's seeds, or only the default ones if it has them all, so that later batches need no further run.
// Then the batch's cases, but no files that the best run lacks: they may be chosen to suit the challenger.
std::vector<CaseRef> cases_after_change(Store& store, const ChosenProblem& problem, const Run& best, const Run& batch,
                                        const std::vector<CaseRef>& plan) {
  const std::vector<CaseRef> earlier = mapped(store.plan(best.id), &Slot::input);
  const CaseNames defaults = default_names_of(batch.conditions);
  const bool has_defaults = includes_all(earlier, defaults);
  std::vector<Seed> seeds;
  for (const CaseRef& input : earlier) {
    const bool is_usual =
        has_defaults ? std::ranges::binary_search(defaults, short_name_of(input)) : !best.conditions.has_fresh_seeds;
    if (input.seed && is_usual && batch.conditions.where.empty()) seeds.push_back(*input.seed);
  }
  std::vector<CaseRef> cases = todays_cases(store, problem, seeds);
  std::ranges::copy_if(plan, std::back_inserter(cases), [&](const CaseRef& input) {
    return input.seed || std::ranges::count(earlier, input.file, &CaseRef::file) > 0;
  });
  return cases;
}

}  // namespace

std::optional<HolderTask> task_of_holder(const History& history, Store& store, const ChosenProblem& problem,
                                         std::span<const Entrant> challengers, const Conditions& conditions,
                                         const std::vector<CaseRef>& plan) {
  const Title& title = history.title();
  Run batch{.problem = problem.key, .solver = challengers.front().solver.spec, .conditions = conditions};
  const std::string options = experiment_text(batch.conditions);
  if (!title.holder || title.holder->is_imported() ||
      (options != title.options && !(title.was_given && options.empty())))
    return std::nullopt;
  for (const Entrant& challenger : challengers) {
    batch.solver = challenger.solver.spec;
    if (store.known_solver(batch, challenger.solver.snapshot.get()) == title.holder->solver_id) return std::nullopt;
  }

  const Evidence evidence = evidence_for(history, batch);
  const CaseNames defaults = default_names_of(batch.conditions);
  HolderTask task{*title.holder, {}, "It lacks some of the default seeds"};
  if (evidence.runs().empty() || has_old_inputs(store, problem, evidence, plan)) {
    task.cases = cases_after_change(store, problem, task.holder, batch, plan);
    task.reason = evidence.runs().empty() ? "It has no scores under the present conditions" : "The inputs have changed";
  } else if (includes_all(plan, defaults) && !is_first_trial(history, evidence, batch, plan)) {
    std::ranges::copy_if(plan, std::back_inserter(task.cases), [&](const CaseRef& input) {
      return std::ranges::binary_search(defaults, short_name_of(input));
    });
  }
  // All of them, not only those that it lacks, so that one run stands for the holder in tables.
  CaseSet seen;
  std::erase_if(task.cases, [&](const CaseRef& input) { return !seen.insert(input.id).second; });
  return lacks_some(history, evidence, not_under_way(store, evidence, task.cases)) ? std::optional(task) : std::nullopt;
}

}  // namespace ahc
