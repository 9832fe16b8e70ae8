#include "batch/single_case.hpp"

#include "batch/clock_probe.hpp"
#include "batch/verdict.hpp"
#include "core/settings.hpp"
#include "core/trace.hpp"
#include "stats/cautions.hpp"
#include "workspace/debug_solver.hpp"
#include "workspace/formulas.hpp"
#include "workspace/latest_files.hpp"

namespace ahc {

SolverOnView::SolverOnView(const Workspace& workspace, const ChosenProblem& problem, const SolvingRequest& request,
                           const Text& input, const Features& features, bool is_debugging) {
  if (is_debugging && request.conditions.front().speed > kUnscaled) throw UsageError("--debug takes no --speed");
  const SolverUse use = is_debugging ? SolverUse::kDebugging : SolverUse::kOneCase;
  FrozenSolver solver = prepare_solvers(workspace, problem, request.solvers, use).front().frozen;
  if (is_debugging && request.solvers.front().run) solver = debug_solver_of_run(workspace, problem, solver);
  solver.spec.variables_of_case = formula_values(formulas_of(solver.spec), features, input.name);
  spec_ = solver.spec;
  Entrant entrant{solver, choose_conditions(workspace, problem, request.conditions.front())};
  if (!is_debugging) settle_speeds(workspace, *problem.rules, {&entrant, 1}, {input}, request);
  site_.emplace(solver, workspace.root(), SolverSite::Use::kOneCase);
  job_ = solver_job(site_->start().command, spec_, entrant.conditions, *problem.rules);
  job_.echo_errors = true;
  if (is_debugging) prepare_for_debugging(job_);
}

SingleCase run_single_case(const Workspace& workspace, const SingleCaseRequest& request) {
  ChosenProblem problem = workspace.problem(request.solving.problem);
  const Text input = request.seed ? problem.rules->input_of(*request.seed) : read_file(request.input);
  const Features features = problem.rules->features(input);  // refuses a malformed input before the solver is built
  const SolverOnView solver(workspace, problem, request.solving, input, features, request.is_debugging);
  Job job = solver.job();
  job.echo_errors = !request.is_quiet;
  std::vector<fs::path> written;
  if (request.recording) {
    if (job.tester.empty())
      throw UsageError(
          "--record is only for interactive problems. In this problem, the solver reads only the input file");
    job.recording_folder = fs::absolute(*request.recording);
    written = {*request.recording / kRecordedReplies, *request.recording / kRecordedOutput};
  }
  if (request.trace) {
    const std::string trace = job.solver.environment[setting::kTrace] = fs::absolute(*request.trace);
    written.insert(written.end(), {trace, trace + kTraceLinesSuffix, trace + kTracePlotsSuffix});
  }
  OwnFiles own = workspace.own_files();
  for (const fs::path& file : written) own.make_way_for(file);
  if (request.trace) fs::remove(written.back());  // the plots of an earlier search
  if (request.recording) write_file(*request.recording / kRecordedReplies, "");
  const CoreLease core(Turn::kFirst);
  Attempt attempt = Worker().attempt(job, input.content);
  for (const fs::path& file : written) own.adopt(file);
  const Result result = judge_attempt(*problem.rules, input, attempt, job.limits);
  save_last_case(workspace, {problem.key.name, problem.settings, input, {"the answer", attempt.answer}, result});
  if (request.seed) LatestFiles(workspace, problem).save({.seed = request.seed}, input, attempt);
  const Run as_run{.name = "the solver", .solver = solver.spec(), .conditions = {.limits = job.limits}};
  return {std::move(problem), input, attempt, result, timing_cautions({as_run, {{{}, result}}})};
}

}  // namespace ahc
