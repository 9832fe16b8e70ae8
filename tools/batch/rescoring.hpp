// Scores a run's stored answers again, after the contest's tools have changed. The run keeps its own results.
#pragma once

#include "workspace/workspace.hpp"

namespace ahc {

struct Rescoring {
  Run original;
  Run current;  // holds its answers under the present tools, and may be the original
  bool is_new;
  std::size_t unfinished;
};

// Call it before a run is added. If the tools have changed since the problem's last run, the holder of `best` keeps its
// title, and its answers are scored again. Where they cannot be, it warns, and the holder has no scores yet.
void carry_title(const Workspace& workspace, Store& store, const ChosenProblem& problem, int jobs,
                 std::span<const Run> left_to_caller = {});

// The named runs, or else those of the last run's problem that have other tools' scores.
// A new run has the same plan, answers, times and solver, and a case that failed before any scoring keeps its verdict.
// Throws InputError, and stores no run, if the scorer fails.
void rescore_runs(const Workspace& workspace, const std::vector<std::string>& names, std::optional<int> jobs,
                  const std::function<void(const Rescoring&)>& on_each);

}  // namespace ahc
