// Scores a run's stored answers again, after the contest's tools have changed. The run itself stays as it is.
#pragma once

#include <optional>
#include <string>

#include "problems/problem.hpp"
#include "store/store.hpp"

namespace ahc {

// The run that holds these answers under the tools of `key`: `run` itself, or one that was scored from the same.
std::optional<Run> run_under_tools(const Store& store, const Run& run, const ProblemKey& key);

// Makes a new run with the same inputs, answers, times and solver. A case that failed before any scoring keeps its
// verdict. Throws InputError, and stores no run, if the scorer fails.
Run rescore(Store& store, const Run& run, const std::string& name, const ProblemKey& key, const Problem& problem,
            int jobs);

}  // namespace ahc
