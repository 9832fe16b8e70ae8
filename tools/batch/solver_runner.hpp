// Runs the cases of one snapshot, for several threads at once. A private copy may lack a file that the solver needs, so
// this also keeps the copy's failures from passing for the solver's own.
#pragma once

#include "batch/pool.hpp"
#include "snapshot/solver_site.hpp"
#include "support/strings.hpp"
#include "workspace/solver_job.hpp"

namespace ahc {

// The solver runs from its copy there, so whatever it did without that is not its fault.
inline constexpr const char* kFolderIsGone =
    "the workspace was moved, or its results/work or results/copies was deleted, while cases were running";

class SolverRunner {
 public:
  SolverRunner(const FrozenSolver& solver, const fs::path& workspace, const Problem& problem, const WorkFolder& work)
      : site_(solver, workspace, SolverSite::Use::kManyCases), problem_(problem), work_(work), passed_(solver.passed) {}

  Attempt attempt(Worker& worker, const Entrant& entrant, const Text& input, const std::function<bool()>& was_solved) {
    while (true) {
      const SolverSite::Start start = site_.start();
      Attempt done = worker.attempt(job_at(start, entrant), input.content);
      if (!work_.is_in_place() || (start.copy && !start.copy->is_in_place()))
        return {{.ending = Ending::kFault, .fault = kFolderIsGone}};
      const bool has_ended_well = done.outcome.is_clean_exit() && done.outcome.tester.status == 0;
      if (const std::scoped_lock lock(mutex_); !start.is_private && !passed_ && has_ended_well) {
        passed_ = std::make_shared<const PassedCase>(
            PassedCase{entrant.solver.spec, entrant.conditions, input.content, !done.answer.empty()});
      }
      if (!site_.confirm(start)) continue;
      check_copy(worker, start, entrant, input, was_solved, done);
      return done;
    }
  }

 private:
  Job job_at(const SolverSite::Start& start, const Entrant& entrant) const {
    return solver_job(start.command, entrant.solver.spec, entrant.conditions, problem_);
  }

  // Throws if `latest` failed because the copy lacks a file. A failure that does not repeat is the solver's own.
  void check_copy(Worker& worker, const SolverSite::Start& start, const Entrant& entrant, const Text& input,
                  const std::function<bool()>& was_solved, const Attempt& latest) {
    if (!start.is_private) return;
    std::unique_lock lock(mutex_);
    const std::shared_ptr<const PassedCase> passed = passed_;
    const auto fails = [&](const Attempt& attempt) {
      return attempt.outcome.is_crash() ||
             (attempt.outcome.is_clean_exit() && passed && passed->has_answer && attempt.answer.empty());
    };
    if (fails(latest) && passed && proven_copy_ != start.copy->path()) {
      const Attempt sample =
          worker.attempt(solver_job(start.command, passed->spec, passed->conditions, problem_), passed->input);
      if (fails(sample)) refuse_copy(sample);
    }
    proven_copy_ = start.copy->path();
    lock.unlock();
    if (!fails(latest)) return;
    const auto fails_at = [&](const SolverSite::Start& other) {
      return fails(worker.attempt(job_at(other, entrant), input.content));
    };
    const bool may_need_lost_file = start.unsaved.has_lost_files && (!passed || was_solved());
    if ((may_need_lost_file || !fails_at(site_.with_todays_files())) && fails_at(start)) refuse_copy(latest);
  }

  [[noreturn]] static void refuse_copy(const Attempt& failure) {
    constexpr std::size_t kShownBytes = 600;
    throw std::runtime_error(
        "in its private copy, the solver fails. It probably needs a file that is absent there. To save such a file "
        "with new runs, list it under `freeze` in ahc.toml. The solver's last output:\n" +
        std::string(last_bytes(failure.errors, kShownBytes)));
  }

  SolverSite site_;
  const Problem& problem_;
  const WorkFolder& work_;
  std::mutex mutex_;
  std::shared_ptr<const PassedCase> passed_;
  fs::path proven_copy_;  // a private copy in which the solver has finished a case
};

}  // namespace ahc
