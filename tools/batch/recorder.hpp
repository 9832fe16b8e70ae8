// Makes and names the runs of a batch or a duel.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "batch/evaluation.hpp"
#include "workspace/workspace.hpp"

namespace ahc {

struct RunLabels {
  std::optional<std::string> name{};  // several runs are named NAME-label
  std::string comment{};
  bool counts_for_best = true;
  std::vector<std::string> solver_labels{};  // by default, what tells the solvers apart
};

// Creates a run for each entrant, or none. Without a name, each is named `prefix` and its solver's label.
std::vector<Run> create_runs(Store& store, const ChosenProblem& problem, const std::vector<Entrant>& entrants,
                             const std::vector<CaseRef>& plan, const RunLabels& wanted, const std::string& prefix = "");

}  // namespace ahc
