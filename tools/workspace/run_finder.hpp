// Finds the runs and the cases that the words of a command mean.
#pragma once

#include "stats/expression.hpp"
#include "workspace/contest.hpp"

namespace ahc {

// A name, an id, `last`, `prev`, `last~N`, or `best`: the best among those of the last run's problem.
// The last run is this worktree's, if it has any.
Run find_run(const Workspace& workspace, const Store& store, const std::string& word);

// A word may also be a range, as 10-15 or last~3..last. A run that has the word as its name comes first.
std::vector<Run> find_runs(const Workspace& workspace, const Store& store, const std::vector<std::string>& words);

// Those of this worktree, or all if it has none.
std::vector<Run> own_runs(const Workspace& workspace, std::vector<Run> runs);

// It tells which tools count for the title, so a worktree's run with other tools is passed over.
std::optional<Run> last_run_of(std::span<const Run> runs, const std::string& problem);

std::optional<Run> best_run_of(const Workspace& workspace, const Store& store, const std::string& problem);

// `ahc edit --best`. Throws InputError if the run has no solver's accepted case.
void give_title(Store& store, const Run& run);

// How many runs a terminal is shown, unless it is asked for more.
inline constexpr std::size_t kRecentRuns = 10;

// The last `count` of `runs`, and before them `best` if it is older.
std::vector<Run> recent_and_best(std::vector<Run> runs, std::size_t count, const RunScores* best);

struct ComparisonRequest {
  std::vector<std::string> runs{};        // without any, all that can be compared with the last
  std::optional<std::string> baseline{};  // by default the first run named, or else the best
  Filter filter{};
  std::optional<std::size_t> most_recent{};  // without names, only so many and the best
};

struct Comparison {
  Scoreboard board;
  std::size_t baseline;
  std::size_t left_out = 0;
};

Comparison find_comparison(const Workspace& workspace, const Store& store, const ComparisonRequest& request);

Scoreboard board_of_run(const Workspace& workspace, const Store& store, const std::string& word, const Filter& filter);

struct CaseName {
  std::optional<Seed> seed{};
  std::string file{};  // if there is no seed
};

std::optional<CaseResult> case_named(const Store& store, const Run& run, const CaseName& name);

// Throws InputError if the run has not finished such a case.
CaseResult find_case(const Store& store, const Run& run, const CaseName& name);

struct Pruning {
  std::vector<Run> runs;
  std::set<RunPosition> spared{};
};

// All runs but each worktree's last `kept`, the bundled ones and each problem's best.
// The best answer to each case is spared.
Pruning pruning_of_old_runs(const Workspace& workspace, const Store& store, std::size_t kept);

}  // namespace ahc
