// The workers of this machine, one to a thread.
#pragma once

#include <deque>
#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "batch/pool.hpp"
#include "problems/problem.hpp"
#include "snapshot/solver_site.hpp"
#include "support/work_folder.hpp"

namespace ahc {

class LocalPool final : public Pool {
 public:
  LocalPool(const Problem& problem, std::filesystem::path workspace, const std::filesystem::path& work_parent,
            int jobs);

  void run(std::span<const Entrant> entrants, std::span<const Task> tasks, const Feed& feed) override;
  int capacity() const override { return jobs_; }

 private:
  struct Place {
    Place(const FrozenSolver& solver, const std::filesystem::path& workspace)
        : site(solver, workspace, SolverSite::Use::kManyCases), passed(solver.passed) {}

    SolverSite site;
    std::mutex mutex;
    std::shared_ptr<const PassedCase> passed;
    std::filesystem::path proven_copy;  // a private copy in which the solver has finished a case
  };

  Attempt attempt(Worker& worker, Place& place, const Entrant& entrant, const std::string& input);
  void check_copy(Worker& worker, Place& place, const SolverSite::Start& start, const Attempt& latest);

  const Problem& problem_;
  std::filesystem::path workspace_;
  int jobs_;
  WorkFolder work_;
  std::map<std::pair<std::string, bool>, Place> places_;  // by the snapshot's hash, and whether it is an old run's
  std::deque<Worker> workers_;
};

std::unique_ptr<Pool> make_local_pool(const PoolNeeds& needs);

}  // namespace ahc
