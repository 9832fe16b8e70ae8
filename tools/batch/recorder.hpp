// Runs the cases of stored runs, and commits each result as it ends. `batch`, `resume` and `duel` share it.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "batch/evaluation.hpp"
#include "batch/progress.hpp"
#include "workspace/workspace.hpp"

namespace ahc {

// Entrants and the runs that hold their results, index for index.
struct Lineup {
  std::vector<Entrant> entrants;
  std::vector<Run> runs;
};

struct RunLabels {
  std::optional<std::string> name{};  // several runs are named NAME-label
  std::string comment{};
  bool counts_for_best = true;
  std::vector<std::string> solver_labels{};  // by default, what tells the solvers apart
};

// Creates all the runs or none. Without a name, each is named `prefix` and its solver's label.
Lineup create_runs(Store& store, const ChosenProblem& problem, std::vector<Entrant> entrants,
                   const std::vector<CaseRef>& plan, const RunLabels& wanted, const std::string& prefix = "");

class Recorder {
 public:
  Recorder(Store& store, const ChosenProblem& problem, Pool& pool, const Lineup& lineup, std::size_t expected_tasks,
           const Baseline* best = nullptr)
      : store_(store), problem_(problem), pool_(pool), lineup_(lineup), progress_(expected_tasks, best) {}

  void run(const std::vector<Task>& tasks, const ResultHandler& observe);

 private:
  Store& store_;
  const ChosenProblem& problem_;
  Pool& pool_;
  const Lineup& lineup_;
  Progress progress_;
};

}  // namespace ahc
