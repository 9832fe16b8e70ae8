#include "cli/parts/batch_session.hpp"
#include "cli/parts/case_choice.hpp"
#include "cli/parts/conditions.hpp"
#include "cli/parts/pool_choice.hpp"
#include "cli/parts/solver_choice.hpp"
#include "cli/parts/subcommand.hpp"

namespace ahc::cli {
namespace {

int run_batch(Arguments& arguments) {
  const Workspace workspace(arguments);
  const ChosenProblem problem = workspace.problem(arguments.take_optional_operand(), arguments.assignments("set"));
  arguments.expect_no_more_operands();
  workspace.metric(arguments, problem.key.name);  // a slip in it is refused before any run is made
  const Conditions conditions = choose_conditions(workspace, problem, arguments);
  const std::vector<FrozenSolver> solvers = choose_solvers(workspace, problem, arguments, Sources::kSave);
  Store store = workspace.open_store(Store::IfMissing::kCreate);
  const std::vector<CaseRef> plan = choose_cases(workspace, store, problem, arguments);
  const std::vector<Entrant> entrants = entrants_of(solvers, conditions);
  const std::unique_ptr<Pool> pool =
      choose_pool(workspace, problem, arguments, conditions.jobs, {entrants, store.input(plan.front().id)});
  const Lineup lineup = create_runs(store, problem, entrants, plan, arguments);
  return finish_runs(workspace, store, problem, *pool, lineup, arguments);
}

const Registration kBatch({
    .name = "batch",
    .topic = Topic::kDaily,
    .summary = "score solvers on many cases, and print their table",
    .usage = "[PROBLEM] [--seeds SET | --inputs DIR] [SOLVER]... [--name NAME] [--comment TEXT] [--fail-fast] "
             "[--hosts LIST]",
    .example = "batch tiles --seeds 0-19 --strategy greedy --strategy beam --param width=10,100",
    .options = join({kCaseSetOptions,
                     kSolverOptions,
                     kRunLabelOptions,
                     kConditionOptions,
                     kPoolOptions,
                     {kFailFastOption, kMetricOption}}),
    .run = run_batch,
});

}  // namespace
}  // namespace ahc::cli
