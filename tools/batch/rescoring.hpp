// Scores a run's stored answers again, after the contest's tools have changed. The run keeps its own results.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "workspace/workspace.hpp"

namespace ahc {

struct Rescoring {
  Run original;
  Run current;  // holds its answers under the present tools, and may be the original
  bool is_new;
  std::size_t unfinished;
};

// The named runs, or else those of the last run's problem that have other tools' scores.
// A new run has the same plan, answers, times and solver, and a case that failed before any scoring keeps its verdict.
// Throws InputError, and stores no run, if the scorer fails.
void rescore_runs(const Workspace& workspace, const std::vector<std::string>& names, std::optional<int> jobs,
                  const std::function<void(const Rescoring&)>& on_each);

}  // namespace ahc
