// Runs one solver on one case and keeps no run: `ahc run`.
#pragma once

#include "batch/request.hpp"
#include "snapshot/solver_site.hpp"

namespace ahc {

struct SingleCaseRequest {
  SolvingRequest solving{};
  std::optional<Seed> seed{};
  std::filesystem::path input{};  // if there is no seed
  bool is_debugging = false;
  bool is_quiet = false;  // its standard error is not shown
  std::optional<std::filesystem::path> trace{};
  std::optional<std::filesystem::path> recording{};  // a folder for a tester's replies
};

struct SingleCase {
  ChosenProblem problem;
  Text input;
  Attempt attempt;
  Result result;
  std::vector<std::string> cautions;
};

SingleCase run_single_case(const Workspace& workspace, const SingleCaseRequest& request);

// A solver that is laid out to run in front of the user, who sees its standard error.
class SolverOnView {
 public:
  // To debug is to use the debug build of the problem's own solver, and to lift the limits.
  SolverOnView(const Workspace& workspace, const ChosenProblem& problem, const SolvingRequest& request,
               const Text& input, const Features& features, bool is_debugging);

  const SolverSpec& spec() const { return spec_; }
  const Job& job() const { return job_; }

 private:
  std::optional<SolverSite> site_;
  SolverSpec spec_;
  Job job_;
};

}  // namespace ahc
