#include "batch/duel.hpp"

#include <numbers>

#include "batch/clock_probe.hpp"
#include "batch/formula_check.hpp"
#include "batch/progress.hpp"
#include "batch/rescoring.hpp"
#include "batch/tool_probe.hpp"
#include "batch/verdict.hpp"
#include "support/cores.hpp"
#include "workspace/run_finder.hpp"

namespace ahc {

namespace {

void set_counts_for_best(Store& store, History& history, const std::vector<Run>& runs, bool counts) {
  store.transaction([&] {
    for (Run& run : store.runs()) {  // their other labels may have been edited meanwhile
      if (std::ranges::count(runs, run.id, &Run::id) == 0) continue;
      run.counts_for_best = counts;
      store.update_labels(run);
    }
  });
  history.refresh(store);
}

// A new holder runs on the default seeds, so that later batches can meet it. A new failure there counts as in the duel.
void confirm_new_holder(const Workspace& workspace, Store& store, History& history, const DuelRequest& request,
                        DuelOutcome& duel) {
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
  say(winner->name + " has won, so it runs on the default seeds.");
  BatchRequest batch{.solving = request.solving,
                     .labels = {.comment = request.labels.comment,
                                .solver_labels = {request.name_of_winner.value_or(winner->name + "-default")}},
                     .make_pool = request.make_pool};
  batch.solving.solvers = {{.run = std::to_string(winner->id)}};
  const RunScores& scores = duel.default_batch.emplace(run_batch(workspace, batch)).board.runs().front();
  duel.all_accepted &= duel.default_batch->is_whole && !duel.default_batch->has_failures;
  if (!request.fails_fast || !duel.has_challenger_won() || before.best() == nullptr) return;
  const auto is_new_failure = [](const CaseGain& pair) {
    return pair.ours->is_failure() && !pair.theirs->is_failure();
  };
  if (std::ranges::none_of(Baseline(before.best()->sheet, history.yardstick()).gains_of(scores.sheet), is_new_failure))
    return;
  duel.end = DuelEnd::kNewFailure;
  duel.new_best.reset();
  set_counts_for_best(store, history, {duel.runs[0], duel.runs[1], scores.run}, false);
}

// Runs rounds of pairs until the duel is decided.
struct Duel {
  const DuelRequest& request;
  DuelOutcome& outcome;
  Store& store;
  const std::size_t most_pairs = request.pair_limit();
  Progress progress{2 * most_pairs};
  std::size_t new_failures = 0;

  bool record(const Task& task, const Result& result, const Attempt& attempt) {
    const Run& run = outcome.runs[task.entrant];
    store.record(run.id, task.slot.position, result, outputs_of(attempt));
    progress.add(run.name, task.slot.input, result);
    if (outcome.score.add(task, result) && new_failures++ == 0) {
      erase_status_line();
      say(fmt::format("New failure: only {} fails on {}.",
                      outcome.runs[static_cast<std::size_t>(outcome.score.challenger())].name,
                      task.slot.input.description()));
    }
    outcome.late.at(task.entrant) += result.is_late(run.conditions.limits);
    outcome.all_accepted &= result.verdict == Verdict::kAccepted;
    return true;
  }

  std::optional<DuelEnd> end() const {
    if (request.fails_fast && new_failures > 0) return DuelEnd::kNewFailure;
    if (outcome.score.winner()) return DuelEnd::kWinner;
    if (request.margin && outcome.score.margin_test().is_below()) return DuelEnd::kMargin;
    return std::nullopt;
  }

  // Without a terminal, a line comes each time that the pairs have doubled.
  void forecast(std::size_t& next_line) {
    constexpr std::size_t kFewestTelling = 10;
    const std::size_t pairs = outcome.runs[0].planned;
    if (pairs < kFewestTelling) return;
    const auto more = static_cast<std::size_t>(
        std::fmin(outcome.score.margin_test().pairs_to_go(), static_cast<double>(most_pairs - pairs)));
    progress.expect_more(2 * more);
    if (pairs < next_line || more == 0 || is_terminal(Stream::kErrors)) return;
    say(fmt::format("No result after {} pairs. It needs about {} more.", pairs, more));
    next_line = 2 * pairs;
  }

  // A long duel has longer rounds, since the cores wait at the end of each.
  void play(const Problem& problem, Pool& pool, std::span<const Entrant> entrants, FreshCases& fresh,
            std::vector<CaseRef> round) {
    constexpr std::size_t kPairsPerExtraPair = 50;
    std::vector<Run>& runs = outcome.runs;
    for (std::size_t next_line = 20; !round.empty();) {
      const auto tasks = interleave({store.extend_run(runs[0], round), store.extend_run(runs[1], round)});
      evaluate(store, problem, pool, entrants, tasks,
               [&](const Task& task, const Result& result, const Text&, const Attempt& attempt) {
                 return record(task, result, attempt);
               });
      if (end()) break;
      forecast(next_line);
      const std::size_t size = std::max<std::size_t>(pool.capacity(), runs[0].planned / kPairsPerExtraPair);
      round = fresh.take(std::min(size, most_pairs - runs[0].planned));
    }
    outcome.end = end().value_or(DuelEnd::kNoMoreSeeds);
  }
};

// The holder, if the duel has a winner, and the title has gone to a third solver since the duel began.
std::optional<Run> holder_meanwhile(const History& history, const DuelRequest& request, const DuelOutcome& duel,
                                    const std::optional<Run>& at_start) {
  const Title& title = history.title();
  const auto holds = [&](const Run& run) { return title.is_held_by(history.scores_of(run).run); };
  const bool has_moved = request.is_for_title || (at_start && !title.is_held_by(*at_start));
  if (!has_moved || !duel.score.winner() || title.best() == nullptr || title.holder->is_imported() ||
      std::ranges::any_of(duel.runs, holds))
    return std::nullopt;
  return title.holder;
}

// Of the challenger's saved solver.
DuelRequest rematch_against(const Run& holder, const DuelRequest& request, const DuelOutcome& duel) {
  const Run& winner = duel.runs[static_cast<std::size_t>(duel.score.challenger())];
  say(fmt::format("{} wins, but {} became best meanwhile. So these two meet now.", winner.name, holder.name));
  DuelRequest next = request;
  next.solving.solvers = {{.run = std::to_string(winner.id)}, {.run = std::to_string(holder.id), .group = 1}};
  next.labels = {.comment = winner.comment,
                 .solver_labels = {winner.name.substr(0, winner.name.find("-again")) + "-again", holder.name}};
  return next;
}

}  // namespace

bool DuelScore::add(const Task& task, const Result& result) {
  const auto challenger = static_cast<std::size_t>(challenger_);
  auto& both = waiting_[task.slot.position];
  both.at(task.entrant) = result;
  const bool is_new_failure =
      both[0] && both[1] && both[challenger]->is_failure() && both[1 - challenger]->verdict == Verdict::kAccepted;
  while (!winner() && waiting_[next_][0] && waiting_[next_][1]) {
    const auto pair = waiting_.extract(next_++).mapped();
    if (!tally_.add(*pair[0], *pair[1])) continue;
    if (const auto score = pair[1 - challenger]->score) defenders_score_.add(std::abs(static_cast<double>(*score)));
    test_.add(tally_.gains().back());
    margin_test_.add(share_of_score(challenger == 0 ? tally_.gains().back() : -tally_.gains().back()));
  }
  return is_new_failure;
}

double DuelScore::share_of_score(double gain) const {
  if (metric_ == Metric::kAbsolute) return gain / std::max(defenders_score_.value().value_or(1), 1.0);
  return metric_ == Metric::kLog ? gain * std::numbers::ln10 : gain;
}

PairedGain DuelScore::gain() const {
  PairedGain gain = tally_.untested_gain();
  gain.interval = plausible_gains(tally_.gains());
  return gain;
}

DuelOutcome run_duel(const Workspace& workspace, DuelRequest request) {
  std::vector<SolverRequest>& solvers = request.solving.solvers;
  request.is_for_title |= std::ranges::count(solvers, "best", &SolverRequest::run) > 0;
  if (solvers.size() == 1 && solvers.front().run && request.solving.conditions.size() == 1) {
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
  probe_tools(workspace, history, store, problem);
  FreshCases fresh(store, problem, request.filter);
  const int jobs = entrants.front().conditions.jobs;
  std::vector<CaseRef> first_round = fresh.take(std::min<std::size_t>(jobs, request.pair_limit()));
  settle_formulas(store, *problem.rules, entrants, first_round);
  settle_speeds(workspace, *problem.rules, entrants, sample_inputs(store, first_round), request.solving);
  const std::unique_ptr<Pool> pool = request.make_pool(
      {workspace, *problem.rules, jobs, entrants, store.input(first_round.at(0).id), request.pair_limit()});
  if (const auto size = std::min<std::size_t>(pool->capacity(), request.pair_limit()); size > first_round.size())
    first_round = concatenated(first_round, fresh.take(size - first_round.size()));
  carry_title(workspace, store, problem, jobs);
  history.refresh(store);
  const std::optional<Run> at_start = history.title().holder;
  const Metric metric = workspace.metric(problem.key.name);
  const Side challenger = solvers.front().run && !solvers.back().run ? Side::kSecond : Side::kFirst;
  // The title is replayed in the order in which runs began, so a late win over a former holder would take it.
  // So a duel counts only once it has ended, and has seen who holds the title then.
  RunLabels labels = request.labels;
  const bool may_count = std::exchange(labels.counts_for_best, false) && !problem.has_other_tools;
  DuelOutcome outcome{create_runs(store, problem, entrants, {}, labels, "duel-"), metric,
                      DuelScore(problem.rules->objective(), metric, challenger, request.margin.value_or(0))};
  Duel{request, outcome, store}.play(*problem.rules, *pool, entrants, fresh, first_round);
  history.separate_changed_solvers(store, outcome.runs);
  if (!may_count || (outcome.end == DuelEnd::kNewFailure && outcome.score.winner() == challenger)) return outcome;
  std::optional<Run> new_rival;
  store.transaction([&] {
    history.refresh(store);
    new_rival = holder_meanwhile(history, request, outcome, at_start);
    if (!new_rival) set_counts_for_best(store, history, outcome.runs, true);
  });
  if (new_rival && request.is_for_title && outcome.has_challenger_won())
    return run_duel(workspace, rematch_against(*new_rival, request, outcome));
  confirm_new_holder(workspace, store, history, request, outcome);
  return outcome;
}

}  // namespace ahc
