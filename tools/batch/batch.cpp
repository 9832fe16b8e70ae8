#include "batch/batch.hpp"

#include <ranges>

#include "batch/clock_probe.hpp"
#include "batch/formula_check.hpp"
#include "batch/holder.hpp"
#include "batch/idle_parameters.hpp"
#include "batch/progress.hpp"
#include "batch/rescoring.hpp"
#include "batch/resume_check.hpp"
#include "batch/tool_probe.hpp"
#include "batch/verdict.hpp"
#include "stats/cautions.hpp"
#include "stats/selection.hpp"
#include "support/shell.hpp"
#include "workspace/latest_files.hpp"
#include "workspace/run_finder.hpp"

namespace ahc {
namespace {

std::string resume_advice(const std::vector<Run>& runs, const std::vector<std::string>& pool_options) {
  std::vector<std::string> words{"ahc", "resume"};
  for (const Run& run : runs) words.push_back(run.word_in_commands());
  return "Every finished case is saved. To continue: " + shell_join(concatenated(words, pool_options));
}

// The one of `runs` that shares the most cases with `plan`. Null if there are none.
const RunScores* run_with_most_of(std::span<const RunScores* const> runs, const std::vector<Slot>& plan) {
  CaseSet planned;
  for (const Slot& slot : plan) planned.insert(slot.input.id);
  const auto shared = [&](const RunScores* scores) {
    return std::ranges::count_if(scores->sheet.cases,
                                 [&](const CaseScore& entry) { return planned.contains(entry.id); });
  };
  return runs.empty() ? nullptr : *std::ranges::max_element(runs, {}, shared);
}

// Those of the same solver under the same conditions, other than its duels.
std::vector<const RunScores*> earlier_runs_like(const History& history, const Run& run) {
  std::vector<const RunScores*> runs;
  for (const RunScores& other : history.runs()) {
    const Conditions& theirs = other.run.conditions;
    if (other.run.solver_id == run.solver_id && have_same_conditions(other.run, run) && !other.sheet.cases.empty() &&
        theirs.rng_seed == run.conditions.rng_seed && !theirs.has_fresh_seeds)
      runs.push_back(&other);
  }
  return runs;
}

// A duel, or a run that only crashed, is not what the user wants to be measured against.
const RunScores* previous_run(const History& history, const Run& first_of_batch, const Baseline& leader) {
  const RunScores* latest = nullptr;
  for (const RunScores& earlier : std::views::reverse(history.runs())) {
    const bool is_own = earlier.run.conditions.checkout.worktree_id == first_of_batch.conditions.checkout.worktree_id;
    if (earlier.run.id >= first_of_batch.id || earlier.run.is_table_of_bests() || !is_own) continue;
    const auto is_telling = [&](const CaseScore& entry) {
      return !entry.is_failure() && leader.find(entry.id) != nullptr;
    };
    if (std::ranges::any_of(earlier.sheet.cases, is_telling)) return &earlier;
    if (latest == nullptr) latest = &earlier;
  }
  return latest;
}

// Against the records before the batch: after an improvement, every case has the best score there is. Cases without a
// record are listed only if none has one, since their points cannot be ranked among percentages.
std::vector<WorstCase> worst_cases_of(RunResults results, const History& history, RunId first_of_batch) {
  constexpr std::size_t kShown = 3;
  const BestScores records = history.best_scores(first_of_batch);
  const auto has_record = [&](const CaseResult& entry) {
    return entry.result.score && records.contains(entry.input.id);
  };
  const bool is_relative = std::ranges::any_of(results.cases, has_record);
  std::erase_if(results.cases, [&](const CaseResult& entry) {
    return !entry.result.is_failure() && (is_relative ? !has_record(entry) : !entry.result.score);
  });
  const Yardstick before(results.run.objective, Metric::kRelative, records);
  sort_worst_first(results.cases, before);
  std::vector<WorstCase> worst;
  for (const CaseResult& entry : results.cases | std::views::take(kShown))
    worst.push_back({entry, has_record(entry) ? before.relative(entry) : std::nullopt});
  return worst;
}

TitleNews title_news(const std::optional<Run>& former, const Title& now, const Run& leader) {
  const auto is_leader = [&](const RunScores* rival) { return rival->run.solver_id == leader.solver_id; };
  return {former, now.holder, now.holder && now.runs.empty(), std::ranges::any_of(now.rivals, is_leader), now.options};
}

// `at_start` held the title before the batch. Its new records may have moved the title between two older solvers.
BatchOutcome sum_up(const History& history, const Store& store, const Problem& problem, const std::vector<Run>& runs,
                    const std::optional<Run>& at_start, const std::vector<std::string>& pool_options) {
  const Title& title = history.title_with_rivals();
  BatchOutcome outcome{.board = history.board(runs), .resume_advice = resume_advice(runs, pool_options)};
  outcome.leader = outcome.board.best_first().front();
  const auto beside_leader = [&](const RunScores* other) {
    return other != nullptr ? std::optional(history.board(std::array{other->run, runs[outcome.leader]})) : std::nullopt;
  };
  outcome.with_previous = beside_leader(previous_run(history, runs.front(), outcome.board.baseline(outcome.leader)));
  const Title before = history.title_without(runs);
  std::vector<const RunScores*> holders = before.runs;
  if (const Run& leader = runs[outcome.leader]; before.holder && leader.conditions.is_unscaled()) {
    Run unscaled = *before.holder;
    unscaled.conditions = leader.conditions;
    if (auto alike = earlier_runs_like(history, unscaled); !alike.empty() && !before.is_held_by(leader))
      holders = alike;
  }
  outcome.with_best = beside_leader(run_with_most_of(holders, store.plan(runs[outcome.leader].id)));
  outcome.title = title_news(at_start && !before.is_held_by(*at_start) ? at_start : before.holder, title,
                             outcome.board.runs()[outcome.leader].run);
  for (std::size_t run = 0; run < runs.size(); ++run) {
    outcome.is_whole &= outcome.board.summary(run).cases == runs[run].planned;
    outcome.has_failures |= outcome.board.summary(run).failures > 0;
    const RunResults results = store.results(runs[run]);
    std::ranges::copy(timing_cautions(results), std::back_inserter(outcome.cautions));
    if (run != outcome.leader) continue;
    outcome.worst_cases = worst_cases_of(results, history, runs.front().id);
    outcome.times = time_spread_of(
        results.cases, [&, reader = problem.feature_reader()](CaseId id) { return store.features(id, reader); });
  }
  if (const auto caution = size_caution(store)) outcome.cautions.push_back(*caution);
  return outcome;
}

// A duel's verdict would change with cases that its test did not ask for.
void add_seeds(const Workspace& workspace, Store& store, const ChosenProblem& problem, Run& run,
               const std::string& seeds) {
  if (run.conditions.has_fresh_seeds)
    throw InputError(
        fmt::format("{} is a duel's run, so it takes no more seeds. Use ahc batch --run", quote(run.name)));
  const std::string& where = run.conditions.where;
  std::vector<CaseRef> more =
      choose_cases(workspace, store, problem, {seeds, {}, where.empty() ? Filter() : Filter(where)});
  Entrant entrant{{run.solver, nullptr}, run.conditions};
  settle_formulas(store, *problem.rules, {&entrant, 1}, more);
  store.transaction([&] {
    const std::vector<Slot> plan = store.plan(run.id);
    std::set<std::optional<Seed>> known;
    for (const Slot& slot : plan) known.insert(slot.input.seed);
    std::erase_if(more, [&](const CaseRef& input) { return known.contains(input.seed); });
    run.planned = plan.size();
    store.extend_run(run, more);
  });
}

struct BatchRunner {
  const Workspace& workspace;
  const ChosenProblem& problem;
  Store& store;
  History& history;
  const std::vector<std::string>& pool_options;
  KeyValues measured_before{};

  void finish_runs(Pool& pool, std::span<const Entrant> entrants, const std::vector<Run>& runs, bool fails_fast) {
    const std::string advice = resume_advice(runs, pool_options);
    try {
      const InterruptionNotice notice("Interrupted. " + advice, workspace.database_file());
      run_unfinished(pool, entrants, runs, fails_fast).warn_of_them();
    } catch (const DatabaseLost&) {
      throw;
    } catch (const std::exception& error) {
      store.require_in_place();
      throw std::runtime_error(error.what() + ("\n" + advice));
    }
    store.require_in_place();
    history.separate_changed_solvers(store, runs);
    prepare_probes(history, store, *problem.rules);
  }

  IdleParameters run_unfinished(Pool& pool, std::span<const Entrant> entrants, const std::vector<Run>& runs,
                                bool fails_fast) {
    const auto unfinished = mapped(runs, [&](const Run& run) { return store.unfinished(run.id); });
    const std::vector<Task> tasks = interleave(unfinished);
    // For the progress bar, so only where there is one.
    const RunScores* const best = is_terminal(Stream::kErrors)
                                      ? run_with_most_of(history.title_without(runs).runs, store.plan(runs.front().id))
                                      : nullptr;
    const auto baseline = best != nullptr ? std::optional(Baseline(best->sheet, history.yardstick())) : std::nullopt;
    IdleParameters idle;
    LatestFiles files(workspace, problem);
    note_batch_after_last_case(workspace);
    store.require_in_place();
    Progress progress(tasks.size(), baseline ? &*baseline : nullptr);
    const auto record = [&](const Task& task, const Result& result, const Text& input, const Attempt& attempt) {
      const Run& run = runs[task.entrant];
      store.record(run.id, task.slot.position, result, outputs_of(attempt));
      progress.add(run.name, task.slot.input, result);
      idle.note(entrants[task.entrant].solver, task.slot.input.id, result, attempt.answer);
      if (&run == &runs.back()) {
        files.save(task.slot.input, input, attempt);
      } else {
        files.save_errors(task.slot.input, input, attempt, "run-" + std::to_string(run.id));
      }
      return result.verdict == Verdict::kAccepted || !fails_fast;
    };
    evaluate(store, *problem.rules, pool, entrants, tasks, record);
    return idle;
  }

  void say_if_measured(const Run& run, const std::vector<CaseRef>& plan) {
    const RunScores* const earlier = run_with_most_of(earlier_runs_like(history, run), store.plan(run.id));
    if (earlier == nullptr) return;
    const Baseline known(earlier->sheet, history.yardstick());
    const auto shared = std::ranges::count_if(plan, [&](const CaseRef& input) { return known.find(input.id); });
    if (shared == 0) return;
    say(fmt::format("The solver of {} has already been measured under these conditions: {} has {} of its {}.", run.name,
                    earlier->run.name, shared, counted(plan.size(), "case")));
    measured_before[run.name] = earlier->run.name;
  }

  // `later_runs` is how many more times the command will start a solver.
  std::unique_ptr<Pool> pool_for(std::span<const Entrant> entrants, const std::vector<CaseRef>& plan,
                                 const PoolMaker& make_pool, std::size_t later_runs) const {
    return make_pool({workspace, *problem.rules, entrants.front().conditions.jobs, entrants,
                      store.input(plan.front().id), plan.size() + later_runs / entrants.size()});
  }

  std::vector<Run> run_new(Pool& pool, const std::vector<Entrant>& entrants, const std::vector<CaseRef>& plan,
                           const BatchRequest& request) {
    std::vector<Run> runs = create_runs(store, problem, entrants, plan, request.labels);
    for (const Run& run : runs) {
      if (request.labels.solver_labels.empty()) say_if_measured(run, plan);
    }
    finish_runs(pool, entrants, runs, request.fails_fast);
    return runs;
  }

  // Before the batch, so that `last` is the user's own run, and a holder that no longer runs cannot stop it.
  void run_holder(std::span<Entrant> challengers, const std::vector<CaseRef>& plan, const BatchRequest& request) try {
    const auto differences = [](const Entrant& entrant) { return entrant.conditions.differences->size(); };
    const Conditions conditions = std::ranges::min_element(challengers, {}, differences)->conditions;
    const std::optional<HolderTask> task = task_of_holder(history, store, problem, challengers, conditions, plan);
    if (!task) return;
    const auto& [holder, cases, reason] = *task;
    Entrant entrant{solver_to_run_again(store, holder), conditions};
    entrant.solver.spec.runs_in_private_copy = true;
    entrant.conditions.rng_seed = holder.conditions.rng_seed;
    settle_formulas(store, *problem.rules, {&entrant, 1}, cases);
    settle_speeds(workspace, *problem.rules, {&entrant, 1}, sample_inputs(store, cases), request.solving);
    if (entrant.conditions.limits != conditions.limits) {
      warn("that is the solver of the best run, " + holder.name +
           ". To be compared with it, this batch is unscaled too");
      for (Entrant& challenger : challengers) challenger.conditions.limits.speed = 1;
      return run_holder(challengers, plan, request);
    }
    say(fmt::format("The best run, {}, runs again first, on {}. {}.", holder.name, counted(cases.size(), "case"),
                    reason));
    const std::string name = holder.name.substr(0, holder.name.find("-again")) + "-again";
    const std::size_t later_runs = request.batches_left * challengers.size() * plan.size();
    run_new(*pool_for({&entrant, 1}, cases, request.make_pool, later_runs), {entrant}, cases,
            {.labels = {.comment = holder.comment, .solver_labels = {name}, .solver_id = holder.solver_id}});
  } catch (const DatabaseLost&) {
    throw;
  } catch (const std::runtime_error& error) {
    warn(
        fmt::format("the best run cannot be run again, so this batch may not be compared with it. To choose another "
                    "run, use ahc edit RUN --best. The cause: {}",
                    error.what()));
  }
};

}  // namespace

BatchOutcome run_batch(const Workspace& workspace, const BatchRequest& request) {
  ChosenProblem problem = workspace.problem(request.solving.problem);
  std::vector<Entrant> entrants = prepare_entrants(workspace, problem, request.solving, request.cases.filter);
  if (const auto& folder = request.cases.inputs) {
    for (Entrant& entrant : entrants) entrant.conditions.inputs = fs::proximate(*folder, workspace.root());
  }
  Store store = workspace.open_store(Store::IfMissing::kCreate);
  History history = history_of(workspace, store, problem);
  CasesRequest wanted = request.cases;
  if (const auto& word = request.solving.solvers.front().run) wanted.earlier = find_run(workspace, store, *word);
  std::vector<CaseRef> plan = choose_cases(workspace, store, problem, wanted);
  if (probe_tools(workspace, history, store, problem, plan)) plan = choose_cases(workspace, store, problem, wanted);
  settle_formulas(store, *problem.rules, entrants, plan);
  settle_speeds(workspace, *problem.rules, entrants, sample_inputs(store, plan), request.solving);
  carry_title(workspace, store, problem, entrants.front().conditions.jobs);
  history.refresh(store);
  BatchRunner runner{workspace, problem, store, history, request.pool_options};
  const std::unique_ptr<Pool> pool =
      runner.pool_for(entrants, plan, request.make_pool, (request.batches_left - 1) * entrants.size() * plan.size());
  std::optional<Run> at_start;
  if (request.labels.counts_for_best && !problem.has_other_tools) {
    at_start = history.title().holder;
    runner.run_holder(entrants, plan, request);
  }
  BatchOutcome outcome = sum_up(history, store, *problem.rules, runner.run_new(*pool, entrants, plan, request),
                                at_start, request.pool_options);
  outcome.measured_before = runner.measured_before;
  return outcome;
}

BatchOutcome resume_batch(const Workspace& workspace, const ResumeRequest& request) {
  Store store = workspace.open_store();
  std::vector<Run> runs = find_runs(workspace, store, request.runs);
  std::vector<Entrant> entrants;
  const Run& first = runs.front();
  ChosenProblem probed = workspace.problem_of(first);
  History history = history_of(workspace, store, first);
  probe_tools(workspace, history, store, probed);
  if (probed.has_other_tools && first.counts_for_best)
    throw InputError(quote(first.name) +
                     " counts for best, so resume it where the tools are those of the main checkout");
  const ChosenProblem problem = probed.key == first.problem ? std::move(probed) : workspace.problem_of(first);
  const std::optional<Run> at_start = history.title().holder;
  for (const Run& run : runs) {
    store.mark_as_running(run.id);
    entrants.push_back({solver_to_run_again(store, run), run.conditions});
    if (run.problem != first.problem || run.conditions.settings != first.conditions.settings) {
      throw InputError(quote(run.name) + " and " + quote(first.name) +
                       " are runs of different problems. Resume them one by one");
    }
  }
  PoolNeeds needs{workspace, *problem.rules, request.jobs.value_or(first.conditions.jobs)};
  for (Run& run : runs) {
    if (request.seeds || !store.unfinished(run.id).empty())
      keep_solver_as_it_was(workspace, store, *problem.rules, run, entrants[&run - runs.data()]);
    if (request.seeds) add_seeds(workspace, store, problem, run, *request.seeds);
    const std::vector<Slot> left = store.unfinished(run.id);
    if (left.size() <= needs.most_cases.value_or(0)) continue;
    needs.entrants = entrants;
    needs.sample_input = store.input(left.front().input.id);
    needs.most_cases = left.size();
  }
  const std::unique_ptr<Pool> pool = needs.most_cases ? request.make_pool(needs) : make_local_pool(needs);
  BatchRunner{workspace, problem, store, history, request.pool_options}.finish_runs(*pool, entrants, runs,
                                                                                    request.fails_fast);
  return sum_up(history, store, *problem.rules, runs, at_start, request.pool_options);
}

}  // namespace ahc
