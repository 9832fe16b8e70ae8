// AtCoder's standings files, input.csv and result.csv, and how their cases relate to a workspace's.
#pragma once

#include "interop/foreign_run.hpp"
#include "stats/standings.hpp"
#include "workspace/run_finder.hpp"

namespace ahc {

inline constexpr const char* kStandingsInputs = "input.csv";
inline constexpr const char* kStandingsResults = "result.csv";

inline bool is_standings_file(const fs::path& path) {
  return path.filename() == kStandingsInputs || path.filename() == kStandingsResults;
}

// Both throw InputError with the place of what is wrong.
Standings parse_standings(const Text& inputs, const Text& results);
Standings read_standings(const fs::path& path);  // of their folder, or of one of them

std::string inputs_as_csv(const Standings& standings);
std::string results_as_csv(const Standings& standings, const std::string& visualizer);

// Adds `run` as the last entrant, and removes the cases that it lacks.
void enter_run(Standings& standings, const Workspace& workspace, Store& store, const Run& run);

// The best score on each case, as a table of bests.
ForeignRun published_bests(const Standings& standings, Store& store, const ChosenProblem& problem);

// On the baseline's cases. The format has no way to say that a case was not run, so a run that lacks one is left out.
Standings standings_of_runs(const Workspace& workspace, const Store& store, const Comparison& comparison);

}  // namespace ahc
