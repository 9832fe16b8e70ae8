// A study from its request to its result: `ahc tune`.
#pragma once

#include "batch/case_choice.hpp"
#include "batch/request.hpp"
#include "tune/study.hpp"

namespace ahc {

struct TuningRequest {
  SolvingRequest solving{};
  CasesRequest cases{};
  KeyValues space{};  // an empty range means the declared one
  std::size_t trials = std::numeric_limits<std::size_t>::max();
  double seconds = std::numeric_limits<double>::infinity();
  std::optional<std::size_t> fresh_cases{};
  std::optional<std::string> name{};
  PoolMaker make_pool = make_local_pool;
};

// The best parameters against the defaults, on cases that neither was chosen on.
struct FreshCheck {
  PairedGain gain{};
  std::size_t failures = 0;
  std::size_t late = 0;
  std::size_t failures_of_defaults = 0;
  std::optional<CaseResult> first_failure{};  // of the best parameters
};

// A study as it stands.
struct Tuning {
  std::string problem;
  bool can_be_bundled;             // with its parameters
  std::optional<std::string> run;  // the name of the requested run; `prev` or `best` may be another by now
  Objective objective;
  Metric metric;
  std::vector<CaseRef> cases;
  std::filesystem::path file;
  Standing standing{};
  SolverSpec best_solver{};
  std::optional<FreshCheck> check{};  // none if the defaults are the best, or if none was wanted
};

using TrialListener = std::function<void(const Tuning&, const Trial&)>;

Tuning tune_solver(const Workspace& workspace, const TuningRequest& request, const TrialListener& on_trial);

}  // namespace ahc
