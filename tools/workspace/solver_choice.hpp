// Decides which solver runs, with which strategy and parameters. Every command asks here, so all agree.
// Nothing in this file reads a file or starts a program.
#pragma once

#include "config/config.hpp"
#include "workspace/solver_job.hpp"

namespace ahc {

// With no `command`, `main` or `run`, it is the problem's own solver.
struct SolverRequest {
  std::optional<std::string> strategy{};
  std::optional<std::string> command{};
  std::optional<std::string> main{};
  std::optional<std::string> run{};
  KeyValues parameters{};
  std::size_t group = 0;  // those from one option and its --param share this
  KeyValues space{};      // the ranges of --space

  bool is_for_own_solver() const { return !command && !main && !run; }
  bool overrides_defaults() const { return strategy || !parameters.empty(); }
};

// A request, and what is known of the solver that it means.
struct Candidate {
  SolverRequest request{};
  SolverSpec solver{};  // that of a run has the run's strategy and parameters
  Listing listing{};
};

struct SolverChoice {
  std::size_t candidate;  // an index
  SolverSpec solver;
  std::optional<Parameters> declared;    // by its strategy, if the solver lists that
  std::vector<std::string> unchecked{};  // settings that are new in this request, if the solver has no listing
};

// The request's strategy and parameters override the defaults: those of ahc.toml for the problem's own solver, and a
// run's for its solver. Default parameters belong to the default strategy, whether or not the request names it.
// Throws InputError for a name or a value that the listing rules out, so that a slip is one message and not a batch of
// failures. A sweep that cannot change a strategy gives it one choice.
std::vector<SolverChoice> choose_solvers(const ProblemConfig& config, const std::vector<Candidate>& candidates);

// One warning for all of them.
void warn_of_unchecked_settings(const std::vector<SolverChoice>& choices);

}  // namespace ahc
