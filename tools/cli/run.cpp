
#include <iostream>

#include "batch/local_pool.hpp"
#include "batch/verdict.hpp"
#include "cli/parts/case_choice.hpp"
#include "cli/parts/conditions.hpp"
#include "cli/parts/debug_solver.hpp"
#include "cli/parts/last_case.hpp"
#include "cli/parts/output.hpp"
#include "cli/parts/pictures.hpp"
#include "cli/parts/solver_choice.hpp"
#include "cli/parts/subcommand.hpp"
#include "core/settings.hpp"
#include "stats/cautions.hpp"
#include "support/clipboard.hpp"
#include "support/format.hpp"

namespace ahc::cli {
namespace {

// The seed may stand alone, as the last operand.
std::optional<Seed> take_seed(Arguments& arguments) {
  arguments.expect_at_most_one_of({"seed", "input"});
  if (arguments.has("seed") || arguments.has("input")) return arguments.integer<Seed>("seed");
  const std::string word = arguments.take_operand("a seed or --input FILE");
  if (const auto seed = parse_integer<Seed>(word)) return seed;
  throw UsageError("expected a seed or --input FILE, but found " + quote(word));
}

Text input_to_run(const Problem& problem, std::optional<Seed> seed, const Arguments& arguments) {
  Text input = seed ? problem.input_of(*seed) : read_file(arguments.required("input"));
  const CaseRef reference{.seed = seed};
  const Features features = problem.features(input);
  const CaseValues values{&reference, &features};
  const Filter filter = choose_filter(arguments);
  filter.check_names(values.names());
  if (!filter.keeps(values)) throw InputError({"--where"}, input.name + " does not meet the condition");
  return input;
}

// What --debug, --trace and --record change.
Job with_run_options(Job job, const Arguments& arguments) {
  job.echo_errors = true;
  if (arguments.has(kDebugOption.name)) prepare_for_debugging(job);
  if (const auto trace = arguments.text("trace")) job.solver.environment[setting::kTrace] = fs::absolute(*trace);
  if (const auto folder = arguments.text("record")) {
    if (job.tester.empty())
      throw UsageError("--record is for interactive problems; here the input is all that a solver reads");
    job.recording_folder = fs::absolute(*folder);
    write_file(fs::path(*folder) / kRecordedReplies, "");
  }
  return job;
}

int run_one_case(Arguments& arguments) {
  const Workspace workspace(arguments);
  const bool seed_is_operand = !arguments.has("seed") && !arguments.has("input");
  ChosenProblem problem =
      workspace.problem(arguments.take_optional_operand(seed_is_operand ? 1 : 0), arguments.assignments("set"));
  const std::optional<Seed> seed = take_seed(arguments);
  arguments.expect_no_more_operands();
  const Conditions conditions = choose_conditions(workspace, problem, arguments);
  const Text input = input_to_run(*problem.rules, seed, arguments);
  if (arguments.has(kDebugOption.name)) use_debug_solver(workspace, problem, arguments);
  const FrozenSolver solver = choose_one_solver(workspace, problem, arguments);

  LocalPool pool(*problem.rules, workspace.root(), workspace.work_folder(), 1);
  const Job job = with_run_options(pool.job_for({solver, conditions}), arguments);
  const Attempt attempt = Worker().attempt(job, input.content);
  const Result result = judge_attempt(*problem.rules, input, attempt, job.limits);
  save_last_case(workspace, {problem.key.name, problem.settings, input, {"the answer", attempt.answer}});
  if (seed) save_latest_answer(workspace, problem, {.seed = seed}, attempt.answer);

  print_verbatim(attempt.answer);
  if (!attempt.errors.empty() && !attempt.errors.ends_with('\n')) std::cerr << '\n';
  if (arguments.has("show")) show_answer(workspace, problem, input, {"the answer", attempt.answer}, result, arguments);
  const Run as_run{.name = "the solver", .solver = solver.spec, .conditions = {.limits = job.limits}};
  for (const std::string& caution : timing_cautions({as_run, {{{}, result}}})) warn(caution);
  std::cerr << verdict_lines(result, Stream::kErrors);
  if (arguments.has("copy")) copy_to_clipboard(attempt.answer);
  return result.verdict == Verdict::kAccepted ? kExitDone : kExitFailed;
}

const Registration kRun({
    .name = "run",
    .topic = Topic::kDaily,
    .summary = "run a solver on one case, and print its answer, verdict, score and time",
    .usage = "[PROBLEM] (N | --seed N | --input FILE) [SOLVER] [--show] [--debug] [--copy]",
    .example = "run tiles 0 --strategy beam",
    .options = join({{{"seed", "N", "the case with this seed"},
                      {"input", "FILE", "the case in this file"},
                      {"show", "", "draw the answer"},
                      kDebugOption,
                      {"copy", "", "put the answer on the clipboard"},
                      {"record", "DIR", "save an interactive tester's replies there, for ahc replay"},
                      {"trace", "FILE", "have the solver record its improving answers, for ahc vis --trace"}},
                     kSolverOptions,
                     kConditionOptions}),
    .run = run_one_case,
});

}  // namespace
}  // namespace ahc::cli
