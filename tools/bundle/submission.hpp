// From a problem, a file or a run to the bundle of its solver, with the settings that it would run with.
#pragma once

#include "bundle/bundle.hpp"
#include "workspace/solver_choice.hpp"
#include "workspace/workspace.hpp"

namespace ahc::bundle {

struct SubmissionRequest {
  ProblemRequest problem{};
  std::optional<fs::path> file{};  // in place of a problem's name; with a run or a command, its main file
  SolverRequest solver{};
  std::optional<double> time_limit{};
  std::optional<std::int64_t> work{};  // only for a calibration
};

// A bundle, and what it was made from.
struct Submission {
  Bundle bundle{};
  SolverSpec choice{};  // the strategy and the parameters that are fixed
  Limits limits{};      // the judge's
  std::optional<std::int64_t> work{};
  std::unique_ptr<const Judge> judge{};

  ChosenProblem problem{};  // without rules, for a file that is no problem's
  std::optional<Run> run{};
  ScoreSheet scores{};                   // that run's
  std::string rivals{};                  // of `best`: a sentence on the runs that may be better, if there are some
  std::optional<FrozenSolver> solver{};  // none if there is no program

  // For a run, their paths lead into `restored`.
  Sources sources{};
  fs::path library{};
  std::unique_ptr<ScratchFolder> restored{};
};

// A problem's solver is built first.
Submission make_submission(const Workspace& workspace, const SubmissionRequest& request);

// Its first step, which fills in the members from `problem` on.
Submission choose_sources(const Workspace& workspace, const SubmissionRequest& request);

// Throws InputError if the file is one of the solver's sources.
void refuse_source_as_target(const Workspace& workspace, const Submission& submission, const fs::path& file);

// Marks the run that it was made from. For the working copy, that is the latest run of the very same solver.
void mark_bundled_run(const Workspace& workspace, const Submission& submission);

}  // namespace ahc::bundle
