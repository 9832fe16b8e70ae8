#include "batch/rescoring.hpp"

#include <algorithm>
#include <mutex>
#include <set>

#include "batch/request.hpp"
#include "batch/verdict.hpp"
#include "support/cores.hpp"
#include "support/format.hpp"
#include "support/terminal.hpp"
#include "workspace/run_finder.hpp"

namespace ahc {
namespace {

// It names the run that made the answers, however often they have been scored since.
std::string rescoring_origin(const Run& run) {
  return run.origin.empty() ? fmt::format("rescore:{}", run.id) : run.origin;
}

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

// Gives each case its new id and result.
void judge_again(Store& store, RunResults& results, const ProblemKey& key, const Problem& problem, int jobs) {
  const std::string features_source = problem.feature_reader().fingerprint;
  std::mutex store_in_use;
  in_parallel(results.cases.size(), jobs, [&](std::size_t index, std::size_t /*thread*/) {
    CaseResult& entry = results.cases[index];
    std::unique_lock lock(store_in_use);
    const Text input{"the input of " + entry.input.description(), store.input(entry.input.id)};
    const std::string answer = entry.result.is_judged() ? store.outputs(results.run, entry.position).answer : "";
    lock.unlock();
    const Features features = problem.features(input);
    if (can_be_scored_again(entry.result, answer)) {
      const Result judged = result_of(problem.judge(input, {"the answer", answer}));
      entry.result.verdict = judged.verdict;
      entry.result.score = judged.score;
      entry.result.message = judged.message;
      note_lateness(entry.result, results.run.conditions.limits);
    }
    lock.lock();
    entry.input.id = store.add_case(key, input.content, features, features_source);
    return true;
  });
}

std::optional<Run> run_under_tools(const Store& store, const Run& run, const ProblemKey& key) {
  for (const Run& other : store.runs()) {
    if (other.problem == key && rescoring_origin(other) == rescoring_origin(run)) return other;
  }
  return std::nullopt;
}

// Returns how many results changed. New tools may be stricter, but a scorer can also be set up wrongly.
std::size_t report_changes(const RunResults& before, const RunResults& after) {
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
  return changes;
}

Run rescore(Store& store, Run run, const ProblemKey& key, const Problem& problem, int jobs) {
  const RunResults before{run, planned_cases(store, run)};
  RunResults results = before;
  judge_again(store, results, key, problem, jobs);
  const std::size_t changes = report_changes(before, results);
  std::vector<CaseRef> plan;
  plan.reserve(results.cases.size());
  for (const CaseResult& entry : results.cases) plan.push_back(entry.input);

  Run rescored = run;
  rescored.name = free_run_name(store, run.name + "-rescored");
  rescored.problem = key;
  rescored.objective = problem.objective();
  rescored.origin = rescoring_origin(run);
  store.transaction([&] {
    store.create_run(rescored, plan, store.solver_of(run).snapshot.get());
    for (const CaseResult& entry : results.cases) {
      if (entry.result.is_judged())
        store.record(rescored.id, &entry - results.cases.data(), entry.result, store.outputs(run, entry.position));
    }
  });
  // Under the same fingerprint, wrong scores would stay in the same tables as their corrections.
  if (changes > 0 && run.problem == key) {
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

}  // namespace

void rescore_runs(const Workspace& workspace, const std::vector<std::string>& names, std::optional<int> jobs,
                  const std::function<void(const Rescoring&)>& on_each) {
  Store store = workspace.open_store();
  std::set<RunId> reported;  // a run and its earlier rescorings all lead to the same one
  for (const Run& run : runs_to_rescore(workspace, store, names)) {
    if (run.is_imported()) throw InputError(quote(run.name) + " was imported, so it has no answers to score");
    const ChosenProblem problem = workspace.problem_with_only(run.problem.name, run.conditions.settings);
    // A scorer can change in ways that its fingerprint misses, such as a module that it imports.
    const std::optional<Run> known = names.empty() ? run_under_tools(store, run, problem.key) : std::nullopt;
    if (!known && names.empty() && store.is_pruned(run.id)) {
      say(run.name + " was pruned, so it has no answers to score");
      continue;
    }
    const Run current = known ? *known : rescore(store, run, problem.key, *problem.rules, choose_jobs(workspace, jobs));
    if (reported.insert(current.id).second) on_each({run, current, !known, store.unfinished(current.id).size()});
  }
}

}  // namespace ahc
