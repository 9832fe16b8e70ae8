// From a problem, a file or a run to the bundle of its solver, with the settings that it would run with.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "build/compiler_call.hpp"
#include "bundle/bundle.hpp"
#include "support/file_kinds.hpp"
#include "workspace/solver_choice.hpp"
#include "workspace/workspace.hpp"

namespace ahc::bundle {

struct SubmissionRequest {
  ProblemRequest problem{};
  std::optional<fs::path> file{};  // in place of a problem's name; with a run, its main file
  SolverRequest solver{};          // with no command
  std::optional<double> time_limit{};
};

// A bundle, and what it was made from.
struct Submission {
  Bundle bundle{};
  SolverSpec choice{};  // the strategy and the parameters that are fixed
  Limits limits{};      // the judge's

  ChosenProblem problem{};  // without rules, for a file that is no problem's
  std::optional<Run> run{};
  ScoreSheet scores{};                   // that run's
  std::optional<FrozenSolver> solver{};  // none if there is no program
  Language language = Language::kCpp;

  // For a run, these paths lead into `restored`.
  fs::path main{};
  fs::path library{};
  std::optional<ParsedCall> compile{};
  std::vector<fs::path> include_folders{};
  std::unique_ptr<ScratchFolder> restored{};
};

// A problem's solver is built first.
Submission make_submission(const Workspace& workspace, const SubmissionRequest& request);

// Throws InputError rather than overwrite a solver's source.
void save_submission(const Workspace& workspace, const Submission& submission, const fs::path& file);

// Marks the run that it was made from. For the working copy, that is the latest run of the very same solver.
void mark_bundled_run(const Workspace& workspace, const Submission& submission);

}  // namespace ahc::bundle
