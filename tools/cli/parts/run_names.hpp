// How runs are named, and found again.
#pragma once

#include <string>
#include <vector>

#include "cli/parts/workspace.hpp"
#include "stats/scoreboard.hpp"

namespace ahc::cli {

// A name, an id, `last`, `prev`, or `best`: the best among those of the last run's problem.
Run find_run(const Workspace& workspace, const Store& store, const Arguments& arguments, const std::string& word);

std::vector<Run> find_runs(const Workspace& workspace, const Store& store, const Arguments& arguments,
                           const std::vector<std::string>& words);

// The runs that `words` name; without any, all that can be compared with the last.
std::vector<Run> runs_to_compare(const Workspace& workspace, const Store& store, const Arguments& arguments,
                                 const std::vector<std::string>& words);

// The first of the runs that were named, or else the best.
inline std::size_t default_baseline(const Scoreboard& board, const std::vector<std::string>& words) {
  return words.empty() ? board.champion() : 0;
}

// The case with the seed that --seed gives, or from the file that --case names.
CaseResult find_case(const Store& store, const Run& run, const Arguments& arguments);
inline const Options kCaseOptions{{"seed", "N", "the case with this seed"},
                                  {"case", "FILE", "the case from this file, in a run over --inputs"}};

// Throws InputError for a name that find_run could not find again.
void check_run_name(const std::string& name);

// `wanted`, or wanted-2, wanted-3 and so on, whichever is free.
std::string free_run_name(const Store& store, const std::string& wanted);

// What tells each solver apart from the others: its strategy, program or parameters. All differ.
std::vector<std::string> solver_labels(const std::vector<FrozenSolver>& solvers);

}  // namespace ahc::cli
