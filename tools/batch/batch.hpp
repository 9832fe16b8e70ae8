// A batch from its request to its scores: `ahc batch`, and `ahc resume` for one that was interrupted.
#pragma once

#include "batch/case_choice.hpp"
#include "batch/request.hpp"
#include "stats/timing.hpp"

namespace ahc {

struct BatchRequest {
  SolvingRequest solving{};
  CasesRequest cases{};
  RunLabels labels{};
  bool fails_fast = false;  // start no more cases after the first failure
  PoolMaker make_pool = make_local_pool;
  std::vector<std::string> pool_options{};  // that chose it
  std::size_t batches_left = 1;             // of the command, with this one
};

struct ResumeRequest {
  std::vector<std::string> runs{};     // at least one
  std::optional<int> jobs{};           // by default as many as before, since that changes time-limited scores
  std::optional<std::string> seeds{};  // a SET; those that a run lacks are added to it
  bool fails_fast = false;
  PoolMaker make_pool = make_local_pool;
  std::vector<std::string> pool_options{};  // that chose it
};

struct WorstCase {
  CaseResult entry;
  std::optional<double> relative;  // to the best score of earlier runs
};

// What a batch did to the title `best`.
struct TitleNews {
  std::optional<Run> former{};  // the best of all runs but the batch's
  std::optional<Run> holder{};
  bool is_withheld = false;  // the holder has no scores from the present tools
  bool leader_may_be_better = false;
  std::string options{};  // as in Title
};

struct BatchOutcome {
  Scoreboard board;
  std::size_t leader = 0;

  // Each has an earlier run and then the leader.
  std::optional<Scoreboard> with_previous{};
  std::optional<Scoreboard> with_best{};  // a run of the solver that was best before the batch
  TitleNews title{};

  std::vector<WorstCase> worst_cases{};  // the leader's
  TimeSpread times{};                    // likewise
  std::vector<std::string> cautions{};
  bool is_whole = true;  // every case has a verdict
  bool has_failures = false;
  std::string resume_advice{};
  KeyValues measured_before{};  // for a run, an earlier one of its solver under the same conditions
};

BatchOutcome run_batch(const Workspace& workspace, const BatchRequest& request);
BatchOutcome resume_batch(const Workspace& workspace, const ResumeRequest& request);

}  // namespace ahc
