// From a problem, a file or a run to the bundle of its solver, with the settings that it would run with.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "bundle/bundle.hpp"
#include "workspace/solver_choice.hpp"
#include "workspace/workspace.hpp"

namespace ahc::bundle {

struct SubmissionRequest {
  ProblemRequest problem{};
  std::optional<std::filesystem::path> file{};  // in place of a problem's name; with a run, its main file
  SolverRequest solver{};                       // with no command
  std::optional<double> time_limit{};
};

struct Submission {
  Bundle bundle;
  std::optional<std::string> run;  // its name
  SolverSpec solver;               // the strategy and the parameters that are fixed
};

// A problem's build command is run first, so that a file which does not compile is never submitted.
Submission make_submission(const Workspace& workspace, const SubmissionRequest& request);

// Throws InputError rather than overwrite a solver's source.
void save_submission(const Workspace& workspace, const Bundle& bundle, const std::filesystem::path& file);

}  // namespace ahc::bundle
