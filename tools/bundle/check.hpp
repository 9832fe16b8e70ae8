// Proves a bundle: compiles it alone, and runs it on one case beside the solver that it was made from.
#pragma once

#include <optional>
#include <string>

#include "bundle/submission.hpp"

namespace ahc::bundle {

struct Check {
  std::optional<std::string> compile_errors{};
  bool is_compiled = false;
  std::string why_not_run{};  // empty if it ran, and for a file that is no problem's solver
  std::string input{};        // the case's name
  std::optional<Result> of_bundle{};
  std::optional<Result> of_solver{};  // the stored one, for a run
  bool has_same_answer = false;

  bool has_failed() const {
    return compile_errors ||
           (of_bundle && of_solver && of_bundle->is_failure() && of_solver->verdict == Verdict::kAccepted);
  }
};

Check check_submission(const Workspace& workspace, const Submission& submission);

}  // namespace ahc::bundle
