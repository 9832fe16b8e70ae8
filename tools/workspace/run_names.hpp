// How runs are named, and found again.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "stats/filter.hpp"
#include "stats/scoreboard.hpp"
#include "workspace/workspace.hpp"

namespace ahc {

// A name, an id, `last`, `prev`, or `best`: the best among those of the last run's problem.
Run find_run(const Workspace& workspace, const Store& store, const std::string& word);

std::vector<Run> find_runs(const Workspace& workspace, const Store& store, const std::vector<std::string>& words);

struct ComparisonRequest {
  std::vector<std::string> runs{};        // without any, all that can be compared with the last
  std::optional<std::string> baseline{};  // by default the first run named, or else the best
  Filter filter{};
};

struct Comparison {
  Scoreboard board;
  std::size_t baseline;
};

Comparison find_comparison(const Workspace& workspace, const Store& store, const ComparisonRequest& request);

struct CaseName {
  std::optional<Seed> seed{};
  std::string file{};  // if there is no seed
};

CaseResult find_case(const Store& store, const Run& run, const CaseName& name);

// Throws InputError for a name that find_run could not find again.
void check_run_name(const std::string& name);

// `wanted`, or wanted-2, wanted-3 and so on, whichever is free.
std::string free_run_name(const Store& store, const std::string& wanted);

// What tells each solver apart from the others: its strategy, program or parameters. All differ.
std::vector<std::string> solver_labels(const std::vector<FrozenSolver>& solvers);

}  // namespace ahc
