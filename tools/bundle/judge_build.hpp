// Compiles a bundle as the judge would: alone, in an empty folder.
#pragma once

#include <string>
#include <vector>

#include "bundle/submission.hpp"

namespace ahc::bundle {

struct JudgeBuild {
  std::vector<std::string> compile{};  // empty if the language needs no such step, or if we know of none
  std::vector<std::string> run{};      // empty if we do not know how to
};

// Writes the bundle into `folder`, and gives the commands to run there.
JudgeBuild prepare_judge_build(const Submission& submission, const Workspace& workspace, const fs::path& folder);

}  // namespace ahc::bundle
