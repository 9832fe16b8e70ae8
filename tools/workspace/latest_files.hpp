// What the latest cases leave as files.
#pragma once

#include "worker/worker.hpp"
#include "workspace/workspace.hpp"

namespace ahc {

inline constexpr const char* kAnswersFolder = "out";
inline constexpr const char* kErrorsFolder = "err";

// `usual`, or PROBLEM-usual if that is the name of a file, such as a solver built with `-o out`.
std::string free_folder_name(const Workspace& workspace, const std::string& problem, const std::string& usual);

// Each case's latest answer and standard error: out/0007.txt for the official web visualizers, and err/0007.txt to
// search. The database has them too, so trouble here is a warning and never stops a batch.
class LatestFiles {
 public:
  // A built-in problem's answers are written only if ahc.toml asks for them.
  LatestFiles(const Workspace& workspace, const ChosenProblem& problem);

  void save(const CaseRef& name, const Text& input, const Attempt& attempt);

  // Of a batch's other solvers, only standard error is written, in a folder for each.
  void save_errors(const CaseRef& name, const Text& input, const Attempt& attempt, const std::string& subfolder);

 private:
  using Folder = std::optional<std::filesystem::path>;  // none once it is given up

  void save_in(Folder& folder, const char* key, const std::filesystem::path& name, const Text* input_file,
               const std::string& content);

  OwnFiles files_;
  Folder answers_;
  Folder errors_;
  Folder inputs_;
  std::set<std::filesystem::path> prepared_;
};

// The case of the latest `ahc run`, kept for a bare `ahc vis`.
struct LastCase {
  std::string problem;
  KeyValues settings;
  Text input;
  Text answer;
  Result result;
  bool is_before_a_batch = false;
};

void save_last_case(const Workspace& workspace, const LastCase& last);
std::optional<LastCase> load_last_case(const Workspace& workspace);
void note_batch_after_last_case(const Workspace& workspace);

}  // namespace ahc
