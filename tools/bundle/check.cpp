#include "bundle/check.hpp"

#include <algorithm>
#include <cstdlib>

#include "batch/case_choice.hpp"
#include "batch/verdict.hpp"
#include "bundle/judge_build.hpp"
#include "snapshot/solver_site.hpp"
#include "support/format.hpp"
#include "workspace/solver_job.hpp"

namespace ahc::bundle {
namespace {

// With only the variables that it takes to find and start a compiler or an interpreter.
std::vector<std::string> in_bare_environment(const std::vector<std::string>& command) {
  std::vector<std::string> words{"/usr/bin/env", "-i"};
  for (const char* name : {"PATH", "HOME", "LANG", "TMPDIR", "LD_LIBRARY_PATH", "JAVA_HOME", "SDKROOT"}) {
    if (const char* const value = std::getenv(name)) words.push_back(fmt::format("{}={}", name, value));
  }
  words.insert(words.end(), command.begin(), command.end());
  return words;
}

// A case, and how the solver did on it.
struct CheckedCase {
  Text input;
  std::optional<Result> result{};
  std::string answer{};
};

std::optional<CheckedCase> stored_baseline(const Workspace& workspace, const Run& run) {
  const Store store = workspace.open_store();
  const std::vector<CaseResult> cases = store.results(run).cases;
  if (cases.empty()) return std::nullopt;
  const auto accepted =
      std::ranges::find(cases, Verdict::kAccepted, [](const CaseResult& entry) { return entry.result.verdict; });
  const CaseResult& entry = accepted == cases.end() ? cases.front() : *accepted;
  if (!store.has_outputs(run.id, entry.position)) return std::nullopt;
  return CheckedCase{{entry.input.description(), store.input(entry.input.id)},
                     entry.result,
                     store.outputs(run, entry.position).answer};
}

CheckedCase fresh_baseline(const Workspace& workspace, const Submission& submission) {
  const ChosenProblem& problem = submission.problem;
  const Seed seed = configured_seeds(workspace, problem).front();
  CheckedCase baseline{{CaseRef{.seed = seed}.description(), problem.rules->input_of(seed).content}};
  if (!submission.solver) return baseline;
  const SolverSite site(*submission.solver, workspace.root(), SolverSite::Use::kOneCase);
  const Job job =
      solver_job(site.start().command, submission.solver->spec, {.limits = submission.limits}, *problem.rules);
  const Attempt attempt = Worker().attempt(job, baseline.input.content);
  baseline.result = judge_attempt(*problem.rules, baseline.input, attempt, job.limits);
  baseline.answer = attempt.answer;
  return baseline;
}

void run_case(Check& check, const Workspace& workspace, const Submission& submission, const Command& program) {
  const Problem& problem = *submission.problem.rules;
  const bool is_runs_problem = submission.run && submission.run->conditions.settings == submission.problem.settings;
  std::optional<CheckedCase> baseline = is_runs_problem ? stored_baseline(workspace, *submission.run) : std::nullopt;
  if (!baseline) baseline = fresh_baseline(workspace, submission);
  const Job job{.solver = program, .limits = submission.limits, .tester = problem.tester()};
  const Attempt attempt = Worker().attempt(job, baseline->input.content);
  check.input = baseline->input.name;
  check.of_bundle = judge_attempt(problem, baseline->input, attempt, job.limits);
  check.of_solver = baseline->result;
  check.has_same_answer = baseline->result && attempt.answer == baseline->answer;
}

}  // namespace

Check check_submission(const Workspace& workspace, const Submission& submission) {
  const ScratchFolder scratch;
  const fs::path folder = scratch.path() / "submission";
  const JudgeBuild build = prepare_judge_build(submission, workspace, folder);
  Check check;
  if (!build.compile.empty()) {
    const std::string& compiler = build.compile.front();
    if (!find_on_path(compiler) && !fs::exists(compiler)) return {.why_not_run = compiler + " is not on PATH"};
    // Rust's tools are found through variables of their own, which add no search path.
    const bool is_rust = submission.language == Language::kRust;
    const Captured said =
        capture({is_rust ? build.compile : in_bare_environment(build.compile), folder}, ErrorStream::kWithOutput);
    if (said.status != 0) return {.compile_errors = said.output};
    check.is_compiled = true;
  }
  if (build.run.empty())
    return {.why_not_run = "ahc does not know how the judge runs " + submission.main.filename().native()};
  try {
    if (submission.problem.rules) run_case(check, workspace, submission, {in_bare_environment(build.run), folder});
  } catch (const InputError& error) {
    check.why_not_run = error.what();
  }
  return check;
}

}  // namespace ahc::bundle
