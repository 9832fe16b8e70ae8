// A study from its request to its result: `ahc tune`.
#pragma once

#include "batch/case_choice.hpp"
#include "batch/request.hpp"
#include "tune/stored_study.hpp"

namespace ahc {

// With `trials`, it races trials on the same cases. Otherwise it runs rounds, each on new inputs.
struct TuningRequest {
  SolvingRequest solving{};
  CasesRequest cases{};
  KeyValues space{};  // an empty range means the declared one
  std::vector<std::string> order{};
  std::vector<Expression> by{};
  std::optional<std::size_t> trials{};
  std::optional<std::size_t> runs{};  // of the solver, with those of the final check
  double seconds = std::numeric_limits<double>::infinity();
  std::optional<std::size_t> fresh_cases{};
  std::optional<std::string> name{};
  PoolMaker make_pool = make_local_pool;
  std::string command{};  // that continues the study, without its budget
};

// Says a line for each trial or round.
StoredStudy tune_solver(const Workspace& workspace, const TuningRequest& request);

}  // namespace ahc
