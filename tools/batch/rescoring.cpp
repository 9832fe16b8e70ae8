#include "batch/rescoring.hpp"

#include <mutex>

#include "batch/request.hpp"
#include "batch/tool_probe.hpp"
#include "batch/verdict.hpp"
#include "support/cores.hpp"
#include "support/format.hpp"
#include "support/terminal.hpp"
#include "workspace/run_finder.hpp"

namespace ahc {
namespace {

// An answer of just this size is the start of a longer one.
bool can_be_scored_again(const Result& result, const std::string& answer) {
  return result.verdict == Verdict::kAccepted ||
         (result.verdict == Verdict::kWrongAnswer && answer.size() != kFailedAnswerKept);
}

// The run's whole plan. A case that `ahc resume` would run has an internal error.
std::vector<CaseResult> planned_cases(const Store& store, const Run& run) {
  std::vector<CaseResult> cases = store.results(run).cases;
  std::erase_if(cases, [](const CaseResult& entry) { return !entry.result.is_judged(); });
  for (const Slot& slot : store.unfinished(run.id)) cases.push_back({slot, {Verdict::kInternalError}});
  std::ranges::sort(cases, {}, &CaseResult::position);
  return cases;
}

// Gives each case its new id and result, and returns the messages of each.
std::vector<std::string> judge_again(Store& store, RunResults& results, const ProblemKey& key, const Problem& problem,
                                     int jobs) {
  const std::string features_source = problem.feature_reader().fingerprint;
  std::vector<std::string> messages(results.cases.size());
  std::mutex store_in_use;
  in_parallel(results.cases.size(), jobs, [&](std::size_t index, std::size_t /*thread*/) {
    CaseResult& entry = results.cases[index];
    std::unique_lock lock(store_in_use);
    const Text input{"the input of " + entry.input.description(), store.input(entry.input.id)};
    Outputs outputs = entry.result.is_judged() ? store.outputs(results.run, entry.position) : Outputs{};
    lock.unlock();
    Features features = problem.features(input);
    if (can_be_scored_again(entry.result, outputs.answer))
      score_again(problem, input, results.run.conditions.limits, entry.result, outputs);
    messages[index] = std::move(outputs.messages);
    lock.lock();
    features.merge(store.features(entry.input.id, {}));  // those that the generator told
    entry.input.id = store.add_case(key, input.content, features, features_source);
    return true;
  });
  return messages;
}

std::optional<Run> run_under_tools(const Store& store, const Run& run, const ProblemKey& key) {
  for (const Run& other : store.runs()) {
    if (other.problem == key && other.origin_of_results() == run.origin_of_results()) return other;
  }
  return std::nullopt;
}

// Returns how many results changed, and how many are now wrong. New tools may be stricter, but a scorer can also be set
// up wrongly.
std::pair<std::size_t, std::size_t> report_changes(const RunResults& before, const RunResults& after) {
  std::size_t changes = 0;
  std::vector<const CaseResult*> rejected;
  for (std::size_t index = 0; index < before.cases.size(); ++index) {
    const Result& earlier = before.cases[index].result;
    const Result& now = after.cases[index].result;
    changes += earlier.verdict != now.verdict || earlier.score != now.score;
    if (now.is_failure() && !earlier.is_failure()) rejected.push_back(&after.cases[index]);
  }
  if (!rejected.empty()) {
    warn(fmt::format("{} accepted answers of {} are now wrong. The first is {}: {}", rejected.size(), before.run.name,
                     rejected.front()->input.description(), rejected.front()->result.message));
  }
  return {changes, rejected.size()};
}

// A recorded dialogue is worth nothing once the tester's replies have changed, so the holder's is then not stored.
Run rescore(Store& store, Run run, const ChosenProblem& chosen, int jobs, bool is_unasked = false) {
  const ProblemKey& key = chosen.key;
  const Problem& problem = *chosen.rules;
  if (run.is_imported()) throw InputError(quote(run.name) + " was imported, so it has no answers to score");
  const RunResults before{run, planned_cases(store, run)};
  RunResults results = before;
  const std::vector<std::string> messages = judge_again(store, results, key, problem, jobs);
  const auto [changes, rejections] = report_changes(before, results);
  if (is_unasked && rejections > 0 && !problem.tester().empty())
    throw InputError("the tester may now give other replies than those that the solver got");
  const std::vector<CaseRef> plan = mapped(results.cases, &CaseResult::input);

  Run rescored = run;
  rescored.name = free_run_name(store, run.name + "-rescored");
  rescored.problem = key;
  rescored.objective = problem.objective();
  rescored.origin = run.origin_of_results();
  rescored.conditions.checkout.has_other_tools = chosen.has_other_tools;
  rescored.counts_for_best &= !chosen.has_other_tools;
  store.transaction([&] {
    store.create_run(rescored, plan, store.solver_of(run).snapshot.get());
    if (!chosen.has_other_tools) store.move_title_grants(run.id, rescored);
    for (const CaseResult& entry : results.cases) {
      if (!entry.result.is_judged()) continue;
      const auto index = &entry - results.cases.data();
      Outputs outputs = store.outputs(run, entry.position);
      outputs.messages = messages[index];
      store.record(rescored.id, index, entry.result, outputs);
    }
  });
  // Under the same fingerprint, wrong scores would stay in the same tables as their corrections.
  if (changes > 0 && run.problem == key && !chosen.has_other_tools) {
    run.counts_for_best = false;
    store.update_labels(run);
    say(fmt::format("{} of the results of {} changed, so that run is now excluded from the best scores.", changes,
                    run.name));
  }
  return rescored;
}

std::vector<Run> runs_to_rescore(const Workspace& workspace, const Store& store,
                                 const std::vector<std::string>& names) {
  if (!names.empty()) return find_runs(workspace, store, names);
  const std::string problem = find_run(workspace, store, "last").problem.name;
  std::vector<Run> runs = store.runs();
  std::erase_if(runs, [&](const Run& run) { return run.problem.name != problem || run.is_imported(); });
  if (runs.empty()) throw InputError("no run of " + problem + " has answers to score");
  return runs;
}

// The best run, and those of its solver that have further cases.
void rescore_holder(Store& store, const Title& title, const ChosenProblem& problem, int jobs,
                    std::span<const Run> left_to_caller) try {
  std::vector<Run> runs{title.holder.value()};
  CaseSet cases;
  for (const RunScores* const scores : title.runs) {
    const std::size_t known = cases.size();
    for (const CaseScore& entry : scores->sheet.cases) cases.insert(entry.id);
    if (known > 0 && cases.size() > known && !store.is_pruned(scores->run.id)) runs.push_back(scores->run);
  }
  for (const Run& run : runs) {
    if (std::ranges::count(left_to_caller, run.id, &Run::id) > 0 || run_under_tools(store, run, problem.key)) continue;
    say(fmt::format("The tools have changed, so the best solver's run {} is scored again.", run.name));
    rescore(store, run, problem, jobs, /*is_unasked=*/true);
  }
} catch (const InputError& error) {
  warn(fmt::format("that is not possible: {}", error.what()));
}

}  // namespace

void carry_title(const Workspace& workspace, Store& store, const ChosenProblem& problem, int jobs,
                 std::span<const Run> left_to_caller) {
  const ProblemKey& key = problem.key;
  const std::optional<Run> last = last_run_of(store.runs(), key.name);
  if (!last || problem.has_other_tools) return;
  // An older release passed no title on. So before the first new run, each of its holders becomes a challenger.
  std::vector<Run> samples{*last};
  if (last->conditions.environment.empty()) std::ranges::copy(store.runs(), std::back_inserter(samples));
  for (std::set<std::string> tools{key.tools}; const Run& like : samples) {
    if (like.problem.name != key.name || !tools.insert(like.problem.tools).second) continue;
    const History history = history_of(workspace, store, like);
    const Title& title = history.title();
    if (!title.holder) continue;
    if (like.id == last->id) store.grant_title(title.holder->id, key.tools, title.is_by_hand);
    rescore_holder(store, title, problem, jobs, left_to_caller);
  }
}

void rescore_runs(const Workspace& workspace, const std::vector<std::string>& names, std::optional<int> requested_jobs,
                  const std::function<void(const Rescoring&)>& on_each) {
  Store store = workspace.open_store();
  const int jobs = choose_jobs(workspace, requested_jobs);
  const std::vector<Run> runs = runs_to_rescore(workspace, store, names);
  std::set<std::string> problems;
  std::set<RunId> reported;  // a run and its earlier rescorings all lead to the same one
  for (const Run& run : runs) {
    ChosenProblem problem = workspace.problem_with_only(run.problem.name, run.conditions.settings);
    problem.has_other_tools = differs_from_main_checkout(workspace, problem);
    if (problems.insert(run.problem.name).second) {
      if (History history = history_of(workspace, store, problem); names.empty())
        probe_tools(workspace, history, store, problem);
      carry_title(workspace, store, problem, jobs, runs);
    }
    // A named run is scored whatever its fingerprint, since a change may show on only a few cases.
    const std::optional<Run> known = names.empty() ? run_under_tools(store, run, problem.key) : std::nullopt;
    if (!known && names.empty() && store.is_pruned(run.id)) {
      say(run.name + " was pruned, so it has no answers to score");
      continue;
    }
    const Run current = known ? *known : rescore(store, run, problem, jobs);
    if (reported.insert(current.id).second) on_each({run, current, !known, store.unfinished(current.id).size()});
  }
}

}  // namespace ahc
