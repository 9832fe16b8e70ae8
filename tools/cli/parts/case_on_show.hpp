// Which case `ahc vis` draws: one from files, one of a run, or that of the latest `ahc run`.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/parts/workspace.hpp"

namespace ahc::cli {

struct AnswerOnShow {
  Text text;             // named after its file or its run
  std::string remark{};  // the verdict, if its run failed for another reason than the answer
};

struct CaseOnShow {
  ChosenProblem problem;
  Text input;
  std::vector<AnswerOnShow> answers{};  // the case's own, if it has one, then the one that --against names
};

CaseOnShow choose_case_to_show(const Workspace& workspace, Arguments& arguments);

// Empty if the solver ran to its end.
std::string remark_on(const Result& result);

}  // namespace ahc::cli
