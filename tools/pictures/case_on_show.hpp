// Which case `ahc vis` draws: one from files, one of a run, or that of the latest `ahc run`.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "workspace/run_names.hpp"

namespace ahc {

struct LatestCase {};

struct CaseOfRun {
  std::string run;
  CaseName name;
};

// Without an owner, the latest answer to that seed: of `ahc run`, or of a run.
struct CaseOfSeed {
  std::optional<std::string> owner;  // a run, or else a problem
  Seed seed;
};

struct CaseOfFiles {
  ProblemRequest problem;
  Text input;
  std::optional<Text> answer;
};

using CaseToShow = std::variant<LatestCase, CaseOfRun, CaseOfSeed, CaseOfFiles>;

struct AnswerOnShow {
  Text text;                       // named after its file or its run
  std::optional<Result> result{};  // if it was run
};

struct CaseOnShow {
  ChosenProblem problem;
  Text input;
  std::vector<AnswerOnShow> answers{};  // the case's own, if it has one, then its rival
  std::optional<Seed> seed{};
};

// Throws InputError if the run was imported or pruned.
AnswerOnShow stored_answer(const Store& store, const Run& run, const CaseResult& entry);

// `rival` is an answer file, or else a run that has the same input.
CaseOnShow find_case_to_show(const Workspace& workspace, const CaseToShow& wanted,
                             const std::optional<std::string>& rival);

}  // namespace ahc
