// What every command that runs solvers is asked, and the entrants and runs that this means.
#pragma once

#include "batch/pool.hpp"
#include "stats/expression.hpp"
#include "workspace/solvers.hpp"

namespace ahc {

// What is not set comes from ahc.toml, the problem or the machine.
struct ConditionsRequest {
  std::optional<double> time_limit{};
  std::optional<double> time_allowance{};
  std::optional<std::int64_t> work{};
  std::optional<std::int64_t> memory_limit_mib{};
  std::optional<std::uint64_t> rng_seed{};
  std::optional<int> jobs{};
  std::optional<double> speed{};  // relative to the judge's, or kUnscaled
};

inline constexpr double kUnscaled = 0;

struct SolvingRequest {
  ProblemRequest problem{};
  std::vector<SolverRequest> solvers{1};
  std::vector<ConditionsRequest> conditions{1};  // each solver runs under each

  bool has_speed() const { return conditions.front().speed.has_value(); }
};

// Too short to tell anything of a secret among the values.
std::string hash_of_environment();

Conditions choose_conditions(const Workspace& workspace, const ChosenProblem& problem, const ConditionsRequest& request,
                             const Filter& where = {});

// People who are used to a judge's page write milliseconds. `origin` is where the limit was given.
void warn_of_long_time_limit(std::string_view origin, std::optional<double> seconds);

int choose_jobs(const Workspace& workspace, std::optional<int> requested);

// The solvers of new runs, built and frozen.
std::vector<Entrant> prepare_entrants(const Workspace& workspace, const ChosenProblem& problem,
                                      const SolvingRequest& request, const Filter& where);

struct RunLabels {
  std::optional<std::string> name{};  // several runs are named NAME-label
  std::string comment{};
  bool counts_for_best = true;
  std::vector<std::string> solver_labels{};  // by default, what tells the solvers apart
  std::string ending{};                      // of every name
  RunId solver_id = 0;                       // by default, that of the latest run with the same files
};

// Creates a run for each entrant, or none. Without a name, each is named `prefix` and its solver's label.
std::vector<Run> create_runs(Store& store, const ChosenProblem& problem, const std::vector<Entrant>& entrants,
                             const std::vector<CaseRef>& plan, const RunLabels& wanted, const std::string& prefix = "");

}  // namespace ahc
