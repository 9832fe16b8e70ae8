// Finds the case to show, and gives its answers their pictures. Replays, reports and the server all do so here.
#pragma once

#include <variant>

#include "visualizer/painters.hpp"
#include "workspace/run_finder.hpp"

namespace ahc {

struct LatestCase {};  // of `ahc run`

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

// In one page. Each picture by a contest's own tool takes a process.
inline constexpr std::size_t kMostOfficialPictures = 200;

vis::Outcome outcome_of(const Result& result);

// Gives `shown` its walks, the page of the contest's own tool, or the obstacle. The first answer fills `boards`.
// Throws InputError if the input cannot be read.
void draw_answer(const Problem& problem, const Text& input, const std::optional<Text>& answer,
                 std::vector<SceneBoard>& boards, vis::ShownAnswer& shown);

// The picture's name and `ending` say .html, .svg or .png. Any kind can become a page. Throws UsageError for a
// conversion that would need drawing.
std::string convert_picture(const Text& picture, const std::string& ending);

}  // namespace ahc
