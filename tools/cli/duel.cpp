
#include <algorithm>
#include <iostream>

#include "batch/duel_score.hpp"
#include "batch/evaluation.hpp"
#include "cli/parts/case_choice.hpp"
#include "cli/parts/conditions.hpp"
#include "cli/parts/pool_choice.hpp"
#include "cli/parts/recorder.hpp"
#include "cli/parts/score_data.hpp"
#include "cli/parts/score_table.hpp"
#include "cli/parts/solver_choice.hpp"
#include "cli/parts/subcommand.hpp"
#include "support/format.hpp"
#include "support/json.hpp"
#include "support/seed_set.hpp"

namespace ahc::cli {
namespace {

struct DuelReport {
  const Lineup& lineup;
  Metric metric;
  const DuelScore& score;

  Objective objective() const { return lineup.runs[0].objective; }

  std::string as_json() const {
    const PairedGain gain = paired_gain(score.gains());
    nlohmann::json winner;
    if (score.winner()) winner = score.winner() == Side::kFirst ? "first" : "second";
    return json_line({{"winner", winner},
                      {"pairs", gain.pairs},
                      {"first", lineup.runs[0].name},
                      {"second", lineup.runs[1].name},
                      {"metric", kMetricNames[metric]},
                      {"difference", direction_of(metric, objective()) * gain.mean},
                      {"interval", interval_as_json(metric, objective(), plausible_gains(score.gains()))},
                      {"wins", gain.wins},
                      {"ties", gain.ties},
                      {"losses", gain.losses}}) +
           "\n";
  }

  std::string as_text() const {
    const PairedGain gain = paired_gain(score.gains());
    const std::string& first = lineup.runs[0].name;
    const std::string& second = lineup.runs[1].name;
    std::string text = score.winner() ? (score.winner() == Side::kFirst ? first : second) + " wins" : "No winner";
    text += fmt::format(" after {} pairs.\n{} against {}: {} a case in {} score{}; {} wins, {} ties, {} losses.\n",
                        gain.pairs, first, second, gain_text(metric, objective(), gain.mean, gain.mean),
                        kMetricNames[metric], direction_of(metric, objective()) < 0 ? ", where less is better" : "",
                        gain.wins, gain.ties, gain.losses);
    const auto plausible = plausible_gains(score.gains());
    if (!plausible) return text + "That is too few to bound the true difference.\n";
    return text + fmt::format("The true difference can still be from {} (95%).\n",
                              interval_text(metric, objective(), *plausible));
  }
};

int run_duel(Arguments& arguments) {
  constexpr std::size_t kDefaultMostSeeds = 200;
  const Workspace workspace(arguments);
  const ChosenProblem problem = workspace.problem(arguments.take_optional_operand(), arguments.assignments("set"));
  arguments.expect_no_more_operands();
  const Metric metric = workspace.metric(arguments, problem.key.name);
  const std::size_t most_seeds = arguments.integer<std::size_t>("max-seeds", 1, kMostSeeds).value_or(kDefaultMostSeeds);
  Conditions conditions = choose_conditions(workspace, problem, arguments);
  conditions.has_fresh_seeds = true;
  const std::vector<FrozenSolver> solvers = choose_solvers(workspace, problem, arguments, Sources::kSave);
  if (solvers.size() != 2) throw UsageError(fmt::format("a duel takes two solvers, not {}", solvers.size()));

  Store store = workspace.open_store(Store::IfMissing::kCreate);
  FreshCases fresh(store, problem, arguments);
  const std::unique_ptr<Pool> pool = choose_pool(workspace, problem, arguments, conditions.jobs);
  const auto round_size = static_cast<std::size_t>(pool->capacity());
  std::vector<CaseRef> round = fresh.take(std::min(round_size, most_seeds));
  Lineup lineup = create_runs(store, problem, entrants_of(solvers, conditions), {}, arguments, "duel-");
  DuelScore score(problem.rules->objective(), metric);
  bool all_accepted = true;
  for (Recorder recorder(store, problem, *pool, lineup, 2 * most_seeds); !round.empty();) {
    recorder.run(interleave({store.extend_run(lineup.runs[0], round), store.extend_run(lineup.runs[1], round)}),
                 [&](const Task& task, const Result& result, const Outputs&) {
                   score.add(task, result);
                   all_accepted &= result.verdict == Verdict::kAccepted;
                   return true;
                 });
    round = fresh.take(score.winner() ? 0 : std::min(round_size, most_seeds - lineup.runs[0].planned));
  }
  const DuelReport report{lineup, metric, score};
  std::cout << (arguments.has("json") ? report.as_json() : report.as_text());
  return all_accepted ? kExitDone : kExitFailed;
}

const Registration kDuel({
    .name = "duel",
    .topic = Topic::kDaily,
    .summary = "run two solvers on fresh seeds until it is clear which is better",
    .usage = "[PROBLEM] SOLVER SOLVER [--max-seeds N] [--json]",
    .example = "duel tiles --strategy greedy --strategy random --time-limit 0.1",
    .options = join({kSolverOptions,
                     {{"max-seeds", "N", "give up after this many pairs (default: 200)"},
                      {"json", "", "print an object"},
                      kMetricOption},
                     kRunLabelOptions,
                     kConditionOptions}),
    .run = run_duel,
});

}  // namespace
}  // namespace ahc::cli
